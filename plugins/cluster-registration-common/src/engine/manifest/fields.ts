import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { isJsonObject, own, setOwn } from './json';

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
  const patch: JsonObject = {};
  // A field's value is the caller's, and is copied before anything is put into it.
  const ours = new Set<JsonValue | undefined>();
  for (const { segments, value } of fields) {
    let parent = patch;
    for (const key of segments.slice(0, -1).map(String)) {
      const child = own(parent, key);
      if (!ours.has(child)) {
        const copy = isJsonObject(child) ? { ...child } : {};
        ours.add(copy);
        setOwn(parent, key, copy);
      }
      parent = own(parent, key) as JsonObject;
    }
    setOwn(parent, String(segments.at(-1)), value);
  }
  return patch;
}

/** The innermost fields in which two values differ. */
export function changedFields(
  from: JsonValue | undefined,
  to: JsonValue | undefined,
  segments: PathSegments = [],
): FieldChange[] {
  if (from === to) {
    return [];
  }
  const sides = [from, to].filter(side => side !== undefined);
  const keys = sides.every(isJsonObject) ? sides.flatMap(Object.keys) : [];
  if (keys.length === 0) {
    return isEqual(from, to) ? [] : [{ path: formatPath(segments), from, to }];
  }
  return [...new Set(keys)].flatMap(key =>
    changedFields(valueAt(from, [key]), valueAt(to, [key]), [...segments, key]),
  );
}

/**
 * One field that differs. Both values count the schema's defaults, and are
 * absent where the field is.
 *
 * @public
 */
export type FieldChange = { path: string; from?: JsonValue; to?: JsonValue };

/** The same, where an empty map means the same as none. */
export function changedValues(from: JsonObject, to: JsonObject): FieldChange[] {
  return changedFields(from, to).filter(change =>
    [change.from, change.to].some(
      side => side !== undefined && !isEqual(side, {}),
    ),
  );
}
