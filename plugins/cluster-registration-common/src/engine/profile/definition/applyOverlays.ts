import type { JsonObject } from '@backstage/types';
import pick from 'lodash/pick';
import union from 'lodash/union';
import { type PathSegments, parsePath } from '../../findings/fieldPath';
import { applyMergePatch, own } from '../../manifest/json';
import { childSchema } from '../../schema/childSchema';
import type { Schema } from '../../schema/Schema';
import { ANY } from '../../manifest/fieldPatterns';
import type { FieldOverlay } from './ProfileDefinition';

const KEYWORDS = [
  'title',
  'description',
  'enum',
  'pattern',
  'minimum',
  'maximum',
  'minLength',
  'maxLength',
];

const ANYTHING: Schema = { 'x-kubernetes-preserve-unknown-fields': true };

function patchOf(field: FieldOverlay): JsonObject {
  return {
    ...field.overlay,
    ...(pick(field, KEYWORDS) as JsonObject),
    ...(field.multiline && { format: 'multiline' }),
  };
}

/** Copies only the nodes on the way, as a schema can be a megabyte. */
function overlayAt(
  schema: Schema,
  [head, ...rest]: PathSegments,
  field: FieldOverlay,
): Schema {
  if (head === undefined) {
    return applyMergePatch(schema as JsonObject, patchOf(field));
  }
  if (schema.items) {
    return { ...schema, items: overlayAt(schema.items, rest, field) };
  }
  const key = String(head);
  const child = overlayAt(childSchema(schema, key) ?? ANYTHING, rest, field);
  if (key === ANY && !own(schema.properties, key)) {
    return { ...schema, additionalProperties: child };
  }
  return {
    ...schema,
    properties: { ...schema.properties, [key]: child },
    ...(field.required &&
      rest.length === 0 && { required: union(schema.required, [key]) }),
  };
}

export function applyOverlays(
  schema: Schema,
  fields: Record<string, FieldOverlay>,
): Schema {
  return Object.entries(fields)
    .filter(([, field]) => field.required || Object.keys(patchOf(field)).length)
    .reduce(
      (result, [path, field]) => overlayAt(result, parsePath(path), field),
      schema,
    );
}
