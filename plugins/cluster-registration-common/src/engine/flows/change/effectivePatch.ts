import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import uniqBy from 'lodash/uniqBy';
import {
  type PathSegments,
  formatPath,
  overlapping,
  parsePath,
} from '../../findings/fieldPath';
import {
  type FieldChange,
  type PatchField,
  changedFields,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from '../../manifest/fields';
import { applyMergePatch, isJsonObject, own } from '../../manifest/json';
import type { Manifest } from '../../manifest/types';
import { applyDefaults } from '../../schema/applyDefaults';
import type { Schema } from '../../schema/Schema';
import { fieldSchema } from './fieldSchema';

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
  const parents = fields
    .filter(({ value }) => value === null)
    .map(({ segments }) => segments.slice(0, -1));
  const emptied = uniqBy(parents, formatPath)
    .filter(
      parent =>
        isEqual(valueAt(result, parent), {}) &&
        emptyMeansAbsent(schema, parent),
    )
    .map(segments => ({ segments, value: null }));
  return emptied.length
    ? withEmptiedParents([...fields, ...emptied], manifest, schema)
    : fields;
}

/** Beside a patch's fields the defaults are the same before and after, so they need not be filled in. */
function reachedPart(
  schema: Schema,
  value: JsonValue | undefined,
  patch: JsonValue | undefined,
): Schema {
  if (!schema.properties || !isJsonObject(value) || !isJsonObject(patch)) {
    return schema;
  }
  const properties = mapValues(
    pickBy(schema.properties, (_, key) => Object.hasOwn(patch, key)),
    (child, key) => reachedPart(child, own(value, key), patch[key]),
  );
  return { ...schema, properties };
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
  const wanted = patchOfFields(asked);
  const reached = reachedPart(schema, manifest, wanted);
  const changes = changedFields(
    applyDefaults(manifest, reached),
    applyDefaults(applyMergePatch(manifest, wanted), reached),
  );
  const isChanged = overlapping(changes.map(({ path }) => parsePath(path)));
  const effective = asked.filter(({ segments }) => isChanged(segments));
  return {
    patch: patchOfFields(withEmptiedParents(effective, manifest, schema)),
    changes,
  };
}
