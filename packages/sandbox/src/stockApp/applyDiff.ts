/** Applies a diff as a page shows it: without line numbers, and with `@@` between its hunks. */
export function applyDiff(source: string, diff: string): string {
  return diff.split(/^@@\n/m).reduce((text, hunk) => {
    const without = (sign: string) =>
      hunk
        .split(/(?<=\n)/)
        .filter(line => !line.startsWith(sign))
        .map(line => line.slice(1))
        .join('');
    const parts = text.split(without('+'));
    if (parts.length !== 2) {
      throw new Error(
        `Found ${parts.length - 1} places, and not one, for:\n${hunk}`,
      );
    }
    return parts.join(without('-'));
  }, source);
}
