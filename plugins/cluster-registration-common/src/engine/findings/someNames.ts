/** Lists a few names, and counts the rest. */
export function someNames(
  names: string[],
  most: number = 5,
  separator: string = ', ',
): string {
  const rest = names.length - most;
  const named = names.slice(0, most).join(separator);
  return rest > 0 ? `${named} and ${rest} more` : named;
}
