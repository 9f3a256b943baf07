const MAX_NAMED = 6;

/** Names the first few, and counts the rest. */
export function someOf(items: string[], separator: string = ', '): string {
  const more = items.length - MAX_NAMED;
  const named = items.slice(0, MAX_NAMED).join(separator);
  return more > 0 ? `${named} and ${more} more` : named;
}
