import { structuredPatch } from 'diff';

const CONTEXT_LINES = 3;

const isContext = (line: string): boolean => line.startsWith(' ');
const isBoundary = (line: string): boolean =>
  /^ \ufeff?(?:---|\.\.\.)(?:\s|$)/.test(line);

/** How many of the lines that lead up to an edit belong to another document. */
function foreignLines(lines: string[]): number {
  const context = lines.slice(
    0,
    lines.findIndex(line => !isContext(line)),
  );
  return context.map(isBoundary).lastIndexOf(true) + 1;
}

/**
 * A unified diff whose context ends with the edited document, as the next one
 * in the file may be another team's.
 */
export function unifiedDiff(
  path: string,
  before: string,
  after: string,
): string {
  const { hunks } = structuredPatch(path, path, before, after, '', '', {
    context: CONTEXT_LINES,
  });
  const parts = hunks.flatMap(hunk => {
    const head = foreignLines(hunk.lines);
    const tail = foreignLines([...hunk.lines].reverse());
    const range = (start: number, count: number): string =>
      `${start + head},${count - head - tail}`;
    return [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines.slice(head, hunk.lines.length - tail),
    ];
  });
  return [`--- a/${path}`, `+++ b/${path}`, ...parts]
    .map(line => line.replace(/\r$/, ''))
    .join('\n');
}
