/** Replaces a range of a text that has been through {@link normalize}. */
export type Splice = { start: number; end: number; text: string };

export const insertAt = (at: number, text: string): Splice => ({
  start: at,
  end: at,
  text,
});

export const cut = (start: number, end: number): Splice => ({
  start,
  end,
  text: '',
});

export const lineStart = (text: string, at: number): number =>
  at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

export const columnOf = (text: string, at: number): number =>
  at - lineStart(text, at);

export const startsLine = (text: string, at: number): boolean =>
  text.slice(lineStart(text, at), at).trim() === '';

/** Cuts the lines that a range touches. A text without a final newline stays without. */
export function cutLines(text: string, start: number, end: number): Splice {
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  return to < text.length ? cut(from, to + 1) : cut(Math.max(0, from - 1), to);
}

/** With line feeds, and without byte order marks, which joined files have at the start of a line. */
export function normalize(raw: string): string {
  return raw.replace(/\r\n?/g, '\n').replace(/^\ufeff/gm, '');
}

function rawOffset(raw: string, offset: number): number {
  let skipped = 0;
  for (const { 0: found, index } of raw.matchAll(/\r\n|^\ufeff/gm)) {
    // An offset at a line's end is before its CR, and one at its start after its mark.
    if (index - skipped + (found === '\r\n' ? 1 : 0) > offset) {
      break;
    }
    skipped++;
  }
  return offset + skipped;
}

/** Applies splices that do not overlap to the text as it was stored, in its own line endings. */
export function applySplices(raw: string, splices: Splice[]): string {
  const newline = raw.match(/\r\n?|\n/)?.[0] ?? '\n';
  return [...splices]
    .sort((a, b) => b.start - a.start || b.end - a.end)
    .reduce(
      (result, { start, end, text }) =>
        result.slice(0, rawOffset(raw, start)) +
        text.replaceAll('\n', newline) +
        result.slice(rawOffset(raw, end)),
      raw,
    );
}
