import type { JsonArray, JsonObject, JsonValue } from '@backstage/types';
import {
  type PathSegments,
  childOf,
  objectOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** An item that is cleared keeps its place: only its own button removes it. */
function setInList(
  list: JsonArray,
  [index, ...tail]: PathSegments,
  value: JsonValue | undefined,
): JsonArray {
  return list.map((item, at) =>
    at === index ? (setInside(item, tail, value) ?? '') : item,
  );
}

function setInside(
  current: JsonValue | undefined,
  path: PathSegments,
  value: JsonValue | undefined,
): JsonValue | undefined {
  if (path.length === 0) {
    return value;
  }
  return Array.isArray(current)
    ? setInList(current, path, value)
    : setAt(objectOf(current), path, value);
}

/** A copy with one field set. Removing a field also removes the parents that it leaves empty. */
export function setAt(
  object: JsonObject,
  [head, ...tail]: PathSegments,
  value: JsonValue | undefined,
): JsonObject {
  const { [head]: current, ...rest } = object;
  const next = setInside(current, tail, value);
  const emptied = tail.length > 0 && Object.keys(next ?? {}).length === 0;
  return next === undefined || emptied ? rest : { ...object, [head]: next };
}

/** Keys come from users, so `constructor` must not find the prototype's. */
export function getAt(
  value: JsonValue | undefined,
  path: PathSegments,
): JsonValue | undefined {
  return path.reduce(childOf, value);
}
