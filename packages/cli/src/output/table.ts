import { oneLine, printable } from './printable';

/** Lines up the columns of some rows. No borders or wrapping, so that `grep` and `awk` can read it. */
export function table(rows: string[][]): string {
  const cells = rows.map(row => row.map(cell => printable(oneLine(cell))));
  const widths = cells[0].map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  return cells
    .map(row =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
