import type { JsonValue } from '@backstage/types';
import { diffArrays } from 'diff';
import isEqual from 'lodash/isEqual';
import { type Hunk, hunksOf } from '../../edit/hunksOf';
import { applyDefaults } from '../../schema/applyDefaults';
import type { Schema } from '../../schema/Schema';

/** A three-way merge of a list without keys. Nothing where both edited one item. */
export function mergeLists(
  { base, ours, theirs }: Record<'base' | 'ours' | 'theirs', JsonValue[]>,
  { items = {} }: Schema,
): JsonValue[] | undefined {
  const same = (a: JsonValue, b: JsonValue): boolean =>
    isEqual(applyDefaults(a, items), applyDefaults(b, items));
  const [their, our] = [theirs, ours].map(list =>
    hunksOf(diffArrays(base, list, { comparator: same })),
  );
  const collide = (a: Hunk<JsonValue>, b: Hunk<JsonValue>): boolean =>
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
