import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '../../findings/fieldPath';
import {
  type FieldChange,
  changedFields,
  valueAt,
} from '../../manifest/fields';
import { childOf, isJsonObject } from '../../manifest/json';
import { childSchema } from '../../schema/childSchema';
import { isKeyedList, itemKey, itemsByKey } from '../../schema/itemKeys';
import type { Schema } from '../../schema/Schema';
import { fieldSchema } from './fieldSchema';

/** The value at a change's path, in which a key names the item of a keyed list. */
export function fieldAt(
  root: JsonValue | undefined,
  segments: PathSegments,
  schema: Schema,
): JsonValue | undefined {
  let [value, node] = [root, schema];
  for (const key of segments.map(String)) {
    const parent = node;
    const inList = isKeyedList(parent);
    value =
      inList && Array.isArray(value)
        ? value.find(item => itemKey(item, parent) === key)
        : valueAt(value, [key]);
    node = (inList ? parent.items : childSchema(parent, key)) ?? {};
  }
  return value;
}

/** A finding's path as a change names it, with keys in place of positions. */
export function withItemKeys(
  root: JsonValue,
  segments: PathSegments,
  schema: Schema,
): PathSegments {
  let value: JsonValue | undefined = root;
  let node = schema;
  return segments.map(key => {
    const parent = node;
    value = childOf(value, key);
    node = parent.items ?? childSchema(parent, String(key)) ?? {};
    return itemKey(value ?? null, parent) ?? key;
  });
}

/** Splits the change of a list into those of its items, where the patch names items. */
export function byItem(
  changes: FieldChange[],
  patch: JsonObject,
  schema: Schema,
): FieldChange[] {
  return changes.flatMap(change => {
    const segments = parsePath(change.path);
    const found = fieldSchema(schema, segments);
    if ('problem' in found || !isJsonObject(valueAt(patch, segments))) {
      return change;
    }
    const before = itemsByKey(change.from, found.schema);
    const after = itemsByKey(change.to, found.schema);
    if (!before || !after) {
      return change;
    }
    return [...new Set([...before.keys(), ...after.keys()])].flatMap(key => {
      const [from, to] = [before.get(key), after.get(key)];
      if (isEqual(from, to)) {
        return [];
      }
      return from && to
        ? byItem(changedFields(from, to, [...segments, key]), patch, schema)
        : { path: formatPath([...segments, key]), from, to };
    });
  });
}
