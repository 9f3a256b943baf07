import type { JsonObject } from '@backstage/types';
import { buildObject, isJsonObject, objectOf, own } from '../manifest/json';
import { childSchema } from './childSchema';
import type { Schema } from './Schema';

const ANYTHING: Schema = {
  nullable: true,
  'x-kubernetes-preserve-unknown-fields': true,
};

/**
 * Applies a request's spec to its preset as a merge patch, except that a `null`
 * with nothing to remove stays wherever the API server would store it.
 */
export function mergeOverPreset(
  preset: JsonObject,
  patch: JsonObject,
  schema: Schema = {},
): JsonObject {
  return buildObject([...Object.keys(preset), ...Object.keys(patch)], key => {
    const [old, next] = [own(preset, key), own(patch, key)];
    const open = schema['x-kubernetes-preserve-unknown-fields'];
    const field = childSchema(schema, key) ?? (open ? ANYTHING : {});
    if (isJsonObject(next)) {
      return mergeOverPreset(objectOf(old), next, field);
    }
    if (next === null) {
      return old === undefined && field.nullable ? null : undefined;
    }
    return next === undefined ? old : next;
  });
}
