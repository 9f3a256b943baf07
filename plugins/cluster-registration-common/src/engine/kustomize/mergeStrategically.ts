import type { JsonObject, JsonValue } from '@backstage/types';
import { buildObject, isJsonObject, objectOf, own } from '../manifest/json';

/** Kustomize knows no merge keys for a custom resource, so a list is replaced whole. */
export function mergeStrategically(
  base: JsonValue | undefined,
  patch: JsonObject,
): JsonObject | undefined {
  if (patch.$patch === 'delete') {
    return undefined;
  }
  const kept = patch.$patch === 'replace' ? {} : objectOf(base);
  return buildObject([...Object.keys(kept), ...Object.keys(patch)], key => {
    const [old, next] = [own(kept, key), own(patch, key)];
    if (key === '$patch' || next === null) {
      return undefined;
    }
    return isJsonObject(next) ? mergeStrategically(old, next) : (next ?? old);
  });
}
