import type { CollectionEntry } from './entries';
import { columnOf, lineEnd, lineStart } from './splices';

/** From the start of a line to the end of one. */
export type Lines = { start: number; end: number };

/** The column of the comment that is all of a line, or -1. */
const commentColumn = (line: string): number =>
  /^[ \t]*#/.test(line) ? line.indexOf('#') : -1;

/** Comments that follow an item, and stand deeper than it, are inside it. */
function endOf({ start, end }: CollectionEntry, text: string): number {
  const column = columnOf(text, start);
  let last = lineEnd(text, end);
  for (let at = last; at < text.length; at = lineEnd(text, at + 1)) {
    const line = text.slice(at + 1, lineEnd(text, at + 1));
    if (commentColumn(line) > column) {
      last = at + 1 + line.length;
    } else if (line.trim()) {
      break;
    }
  }
  return last;
}

/**
 * The lines of an item that starts a line, with its own comments: those right
 * above it, and those inside it.
 */
export function itemLines(
  items: CollectionEntry[],
  index: number,
  text: string,
): Lines {
  const floor = index > 0 ? endOf(items[index - 1], text) + 1 : 0;
  let start = lineStart(text, items[index].start);
  while (
    start > floor &&
    commentColumn(text.slice(lineStart(text, start - 1), start)) >= 0
  ) {
    start = lineStart(text, start - 1);
  }
  return { start, end: endOf(items[index], text) };
}
