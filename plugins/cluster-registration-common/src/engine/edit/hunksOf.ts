import type { ArrayChange } from 'diff';

/** What takes the place of the base's items from `start` up to `end`. */
export type Hunk<Item> = { start: number; end: number; items: Item[] };

/** Joins the neighbouring additions and removals of a diff. */
export function hunksOf<Item>(parts: ArrayChange<Item>[]): Hunk<Item>[] {
  const hunks: Hunk<Item>[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const start = at;
    at += added ? 0 : value.length;
    if (added || removed) {
      if (hunks.at(-1)?.end !== start) {
        hunks.push({ start, end: start, items: [] });
      }
      const hunk = hunks[hunks.length - 1];
      hunk.end = at;
      hunk.items.push(...(added ? value : []));
    }
  }
  return hunks;
}
