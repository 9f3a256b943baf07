import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { buildObject, isJsonObject, own } from '../manifest/json';
import { applyDefaults } from './applyDefaults';
import { childSchema } from './childSchema';
import type { Schema } from './Schema';

/** Whether the API server would store the same without this field. */
function goesWithoutSaying(value: JsonValue, field: Schema): boolean {
  if (field.default !== undefined) {
    return isEqual(
      applyDefaults(value, field),
      applyDefaults(field.default, field),
    );
  }
  // An empty object can be a choice, as one arm of a union is. An empty map is not.
  return Boolean(field.additionalProperties) && isEqual(value, {});
}

function reduce(value: JsonValue, schema: Schema): JsonValue {
  if (Array.isArray(value)) {
    return value.map(item => reduce(item, schema.items ?? {}));
  }
  return isJsonObject(value) ? ownChoices(value, schema) : value;
}

/**
 * The shortest object with the same meaning, in one fixed order: the schema's
 * for fields, alphabetical for the keys of maps. Equal requests therefore give
 * equal files, however they were spelt. Unknown fields stay, to be reported.
 */
export function ownChoices(value: JsonObject, schema: Schema): JsonObject {
  const fields = Object.keys(schema.properties ?? {});
  return buildObject([...fields, ...Object.keys(value).sort()], key => {
    const given = own(value, key);
    if (given === undefined) {
      return undefined;
    }
    const reduced = reduce(given, childSchema(schema, key) ?? {});
    const field = own(schema.properties, key);
    const needed =
      field?.default === undefined && schema.required?.includes(key);
    return field && !needed && goesWithoutSaying(reduced, field)
      ? undefined
      : reduced;
  });
}
