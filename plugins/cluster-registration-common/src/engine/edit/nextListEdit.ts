import type { JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import range from 'lodash/range';
import takeWhile from 'lodash/takeWhile';
import { itemKey, itemsByKey } from '../schema/itemKeys';
import type { Schema } from '../schema/Schema';
import { isJsonObject, own } from '../manifest/json';

/** `count` items from `index` on get the same, and one without it. */
type ListEdit = { index: number; count?: number } & (
  { action: 'add' | 'remove' | 'change' } | { action: 'move'; from: number }
);

/** The number of fields in which two items agree. */
function likeness(a: JsonValue, b: JsonValue | undefined): number {
  return isJsonObject(a) && isJsonObject(b)
    ? Object.keys(a).filter(key => isEqual(own(a, key), own(b, key))).length
    : 0;
}

/**
 * What to do at the first item in which two lists differ. An item is changed
 * only into itself, so that its comments never come to describe another.
 */
export function nextListEdit(
  now: JsonValue[],
  wanted: JsonValue[],
  schema: Schema = {},
): ListEdit {
  const index = now.findIndex((item, at) => !isEqual(item, wanted[at]));
  if (index < 0) {
    return {
      action: 'add',
      index: now.length,
      count: wanted.length - now.length,
    };
  }
  if (index >= wanted.length) {
    return { action: 'remove', index, count: now.length - index };
  }
  const [present, next] = [now[index], wanted[index]];
  const known = itemsByKey(now, schema);
  const keyed = known && itemsByKey(wanted, schema);
  const same = (a: JsonValue, b: JsonValue): boolean =>
    keyed ? itemKey(a, schema) === itemKey(b, schema) : isEqual(a, b);
  const [had, gets] = [new Set(now), new Set(wanted)];
  const changesInPlace = (at: number): boolean =>
    same(now[at], wanted[at]) ||
    (typeof now[at] !== 'object' && !gets.has(now[at]) && !had.has(wanted[at]));
  const count = takeWhile(
    range(index, Math.min(now.length, wanted.length)),
    changesInPlace,
  ).length;
  if (count > 0) {
    return { action: 'change', index, count };
  }
  const later = (item: JsonValue, list: JsonValue[]): number =>
    list.findIndex(
      (other, at) =>
        at > index && same(other, item) && !isEqual(now[at], wanted[at]),
    );
  const [from, stays] = [later(next, now), later(present, wanted) >= 0];
  if (from >= 0) {
    return stays
      ? { action: 'move', index, from }
      : { action: 'remove', index };
  }
  // New items go last, so only a like one in front of an old one is taken for renamed.
  const isRenamed =
    wanted
      .slice(index + 1)
      .some(item => known?.has(itemKey(item, schema) ?? '')) &&
    isJsonObject(present) &&
    likeness(present, next) >= Math.max(1, Object.keys(present).length - 1);
  if (stays || (keyed && !isRenamed)) {
    return { action: 'add', index };
  }
  // Without keys, the item that has most in common with another is taken for it.
  const fitsBetter = (item: JsonValue, list: JsonValue[]): boolean =>
    list
      .slice(index + 1)
      .some(other => likeness(item, other) > likeness(present, next));
  if (now.length > wanted.length && fitsBetter(next, now)) {
    return { action: 'remove', index };
  }
  const isNew = now.length < wanted.length && fitsBetter(present, wanted);
  return { action: isNew ? 'add' : 'change', index };
}
