import type { JsonValue } from '@backstage/types';
import { diffArrays } from 'diff';
import isEqual from 'lodash/isEqual';
import { applyDefaults } from '../../schema/applyDefaults';
import type { Schema } from '../../schema/Schema';

/** What takes the place of a range of the base list. */
type Hunk = { start: number; end: number; items: JsonValue[] };

type Same = (a: JsonValue, b: JsonValue) => boolean;

function hunksOf(base: JsonValue[], list: JsonValue[], same: Same): Hunk[] {
  const hunks: Hunk[] = [];
  let at = 0;
  for (const part of diffArrays(base, list, { comparator: same })) {
    const { added, removed, value } = part;
    if ((added || removed) && hunks.at(-1)?.end !== at) {
      hunks.push({ start: at, end: at, items: [] });
    }
    if (added) {
      hunks[hunks.length - 1].items.push(...value);
    } else {
      at += value.length;
    }
    if (removed) {
      hunks[hunks.length - 1].end = at;
    }
  }
  return hunks;
}

/** A three-way merge of a list without keys. Nothing where both edited one item. */
export function mergeLists(
  { base, ours, theirs }: Record<'base' | 'ours' | 'theirs', JsonValue[]>,
  { items = {} }: Schema,
): JsonValue[] | undefined {
  const same: Same = (a, b) =>
    isEqual(applyDefaults(a, items), applyDefaults(b, items));
  const [their, our] = [theirs, ours].map(list => hunksOf(base, list, same));
  const collide = (a: Hunk, b: Hunk): boolean =>
    (a.start < b.end && b.start < a.end) ||
    a.items.some(item => b.items.some(other => same(item, other)));
  if (our.some(hunk => their.some(other => collide(hunk, other)))) {
    return undefined;
  }
  const merged: JsonValue[] = [];
  let at = 0;
  // The base has its defaults filled in, and their list is as it is written.
  const keep = (end: number): void => {
    for (const item of base.slice(at, end)) {
      merged.push(theirs.find(other => same(item, other)) ?? item);
    }
  };
  for (const hunk of [...their, ...our].sort(
    (a, b) => a.start - b.start || a.end - b.end,
  )) {
    keep(hunk.start);
    merged.push(...hunk.items);
    at = hunk.end;
  }
  keep(base.length);
  return merged;
}
