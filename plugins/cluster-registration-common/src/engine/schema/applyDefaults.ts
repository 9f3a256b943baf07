import type { JsonValue } from '@backstage/types';
import { buildObject, isJsonObject, own } from '../manifest/json';
import { childSchema } from './childSchema';
import type { Schema } from './Schema';

/**
 * Fills in a schema's defaults as the API server does: from the top down, never
 * creating a parent that has no default, and taking `null` for absent.
 */
export function applyDefaults<T extends JsonValue>(
  value: T,
  schema: Schema,
): T {
  const { items, properties = {} } = schema;
  if (Array.isArray(value) && items) {
    const forNull = items.nullable ? null : (items.default ?? null);
    return value.map(item => applyDefaults(item ?? forNull, items)) as T;
  }
  if (!isJsonObject(value)) {
    return value;
  }
  const keys = [...Object.keys(value), ...Object.keys(properties)];
  return buildObject(keys, key => {
    const given = own(value, key);
    const child = childSchema(schema, key);
    if (!child || (given === null && child.nullable)) {
      return given;
    }
    const effective = given ?? child.default;
    return effective === undefined
      ? undefined
      : applyDefaults(effective, child);
  }) as T;
}
