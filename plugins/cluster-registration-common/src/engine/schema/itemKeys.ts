import type { JsonValue } from '@backstage/types';
import { isJsonObject, own } from '../manifest/json';
import type { Schema } from './Schema';

export function isKeyedList(schema: Schema | undefined): boolean {
  return Boolean(schema?.['x-kubernetes-list-map-keys']?.length);
}

/** What names an item of a keyed list: the values of its keys, joined by commas. */
export function itemKey(item: JsonValue, list: Schema): string | undefined {
  const values = (list['x-kubernetes-list-map-keys'] ?? []).map(
    key =>
      (isJsonObject(item) ? own(item, key) : undefined) ??
      own(list.items?.properties, key)?.default,
  );
  return values.some(value => value === undefined || typeof value === 'object')
    ? undefined
    : values.join(',') || undefined;
}

/** A keyed list's items in their order. Nothing if one lacks its key, or two share one. */
export function itemsByKey(
  value: JsonValue | undefined,
  list: Schema,
): Map<string, JsonValue> | undefined {
  const items = value ?? [];
  if (!isKeyedList(list) || !Array.isArray(items)) {
    return undefined;
  }
  const byKey = new Map(items.map(item => [itemKey(item, list) ?? '', item]));
  return byKey.size === items.length && !byKey.has('') ? byKey : undefined;
}
