/** Makes a test of whether some texts hold every word of a search, in any case. */
export function matchesWords(
  search: string,
): (...texts: (string | undefined)[]) => boolean {
  const words = search.toLocaleLowerCase('en-US').split(/\s+/).filter(Boolean);
  return (...texts) => {
    const all = texts.join(' ').toLocaleLowerCase('en-US');
    return words.every(word => all.includes(word));
  };
}
