import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { type PathSegments, formatPath, isWithin } from '../findings/fieldPath';
import { applyMergePatch } from '../manifest/json';
import type { Manifest } from '../manifest/types';
import { applyDefaults } from '../schema/applyDefaults';
import type { Schema } from '../schema/Schema';
import {
  type PatchField,
  changedFields,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from './fields';
import { fieldSchema } from './fieldSchema';
import type { FieldChange } from './types';

/** An empty object can be a choice, as one arm of a union is. */
function emptyMeansAbsent(schema: Schema, segments: PathSegments): boolean {
  const field = fieldSchema(schema, segments);
  return (
    segments.length > 1 &&
    'schema' in field &&
    (field.schema.default === undefined
      ? Boolean(field.schema.additionalProperties)
      : isEqual(field.schema.default, {}))
  );
}

/** Removing the last key of a map removes the map. */
function withEmptiedParents(
  fields: PatchField[],
  manifest: Manifest,
  schema: Schema,
): PatchField[] {
  const result = applyMergePatch(manifest, patchOfFields(fields));
  const emptied = fields
    .filter(({ value }) => value === null)
    .map(({ segments }) => segments.slice(0, -1))
    .find(
      parent =>
        isEqual(valueAt(result, parent), {}) &&
        emptyMeansAbsent(schema, parent),
    );
  return emptied
    ? withEmptiedParents(
        [...fields, { segments: emptied, value: null }],
        manifest,
        schema,
      )
    : fields;
}

/** Leaves out what would not alter the stored resource, such as writing down a default. */
export function effectivePatch(
  manifest: Manifest,
  patch: JsonObject,
  schema: Schema,
): { patch: JsonObject; changes: FieldChange[] } {
  const asked = fieldsOfPatch(patch).filter(({ segments, value }) =>
    value === null
      ? valueAt(manifest, segments) !== undefined
      : !(isEqual(value, {}) && emptyMeansAbsent(schema, segments)),
  );
  const changes = changedFields(
    applyDefaults(manifest, schema),
    applyDefaults(applyMergePatch(manifest, patchOfFields(asked)), schema),
  );
  const effective = asked.filter(({ segments }) => {
    const field = formatPath(segments);
    return changes.some(
      ({ path }) => isWithin(path, field) || isWithin(field, path),
    );
  });
  return {
    patch: patchOfFields(withEmptiedParents(effective, manifest, schema)),
    changes,
  };
}
