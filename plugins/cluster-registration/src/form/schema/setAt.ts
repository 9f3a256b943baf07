import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type PathSegments,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** A copy with one field set. Removing a field also removes the parents that it leaves empty. */
export function setAt(
  object: JsonObject,
  [head, ...tail]: PathSegments,
  value: JsonValue | undefined,
): JsonObject {
  const { [head]: current, ...rest } = object;
  const next = tail.length
    ? setAt(isJsonObject(current) ? current : {}, tail, value)
    : value;
  const emptied = tail.length > 0 && Object.keys(next ?? {}).length === 0;
  return next === undefined || emptied ? rest : { ...object, [head]: next };
}
