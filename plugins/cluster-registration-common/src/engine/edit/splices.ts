import sortBy from 'lodash/sortBy';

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

/** Makes the function that finds offsets, which must not go down, in the text as it was stored. */
function rawOffsets(raw: string): (offset: number) => number {
  const marks = [...raw.matchAll(/\r\n|^\ufeff/gm)];
  let skipped = 0;
  return offset => {
    for (; skipped < marks.length; skipped++) {
      const { 0: found, index } = marks[skipped];
      // An offset at a line's end is before its CR, and one at its start after its mark.
      if (index - skipped + (found === '\r\n' ? 1 : 0) > offset) {
        break;
      }
    }
    return offset + skipped;
  };
}

/** Applies splices that do not overlap to the text as it was stored, in its own line endings. */
export function applySplices(raw: string, splices: Splice[]): string {
  const newline = raw.match(/\r\n?|\n/)?.[0] ?? '\n';
  const rawOffset = rawOffsets(raw);
  let [result, done] = ['', 0];
  for (const { start, end, text } of sortBy(splices, 'start', 'end')) {
    result +=
      raw.slice(done, rawOffset(start)) + text.replaceAll('\n', newline);
    done = rawOffset(end);
    // A comment may touch a quote or a bracket, but would become part of a bare value.
    if (raw[done] === '#' && /[^\s'"\]}]/.test(result.slice(-1))) {
      result += ' ';
    }
  }
  return result + raw.slice(done);
}

/** Of groups of splices that each go together, those that stay clear of one another. */
export function disjoint(groups: Splice[][]): Splice[] {
  const startOf = (group: Splice[]): number =>
    Math.min(...group.map(({ start }) => start));
  let reached = 0;
  return sortBy(groups, startOf).flatMap(group => {
    if (startOf(group) < reached) {
      return [];
    }
    reached = Math.max(...group.map(({ end }) => end));
    return group;
  });
}
