import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { buildObject, isJsonObject, own } from '../manifest/json';
import type { FieldChange } from './types';

/** A field of a merge patch. `null` removes it. */
export type PatchField = { segments: PathSegments; value: JsonValue };

export function valueAt(
  root: JsonValue | undefined,
  segments: PathSegments,
): JsonValue | undefined {
  return segments.reduce<JsonValue | undefined>(
    (value, key) => (isJsonObject(value) ? own(value, String(key)) : undefined),
    root,
  );
}

/** The fields that a merge patch names. A list is one field, as it is replaced whole. */
export function fieldsOfPatch(
  patch: JsonObject,
  parent: PathSegments = [],
): PatchField[] {
  return Object.entries(patch).flatMap(([key, value]) => {
    const segments = [...parent, key];
    if (isJsonObject(value) && Object.keys(value).length > 0) {
      return fieldsOfPatch(value, segments);
    }
    return value === undefined ? [] : [{ segments, value }];
  });
}

/** The reverse of {@link fieldsOfPatch}. Of two fields that overlap, the later one wins. */
export function patchOfFields(fields: PatchField[]): JsonObject {
  const put = (
    into: JsonValue | undefined,
    { segments: [head, ...segments], value }: PatchField,
  ): JsonObject => {
    const object = isJsonObject(into) ? into : {};
    const name = String(head);
    const next = segments.length
      ? put(own(object, name), { segments, value })
      : value;
    return buildObject([...Object.keys(object), name], key =>
      key === name ? next : own(object, key),
    );
  };
  return fields.reduce(put, {});
}

/** The innermost fields in which two values differ. */
export function changedFields(
  from: JsonValue | undefined,
  to: JsonValue | undefined,
  segments: PathSegments = [],
): FieldChange[] {
  if (isEqual(from, to)) {
    return [];
  }
  const sides = [from, to].filter(side => side !== undefined);
  const keys = sides.every(isJsonObject) ? sides.flatMap(Object.keys) : [];
  if (keys.length === 0) {
    return [{ path: formatPath(segments), from, to }];
  }
  return [...new Set(keys)].flatMap(key =>
    changedFields(valueAt(from, [key]), valueAt(to, [key]), [...segments, key]),
  );
}
