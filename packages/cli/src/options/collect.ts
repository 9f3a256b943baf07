/** Commander's parser for an option that may be repeated. */
export function collect(value: string, values: string[] = []): string[] {
  return [...values, value];
}
