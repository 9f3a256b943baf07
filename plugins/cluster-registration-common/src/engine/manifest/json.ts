import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const objectOf = (value: JsonValue | undefined): JsonObject =>
  isJsonObject(value) ? value : {};

export const listOf = (value: JsonValue | undefined): JsonValue[] =>
  Array.isArray(value) ? value : [];

/** Keys come from users, so `constructor` must not find the prototype's. */
export function own<T>(
  record: Readonly<Record<string, T>> | undefined,
  key: string,
): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** An item of a list, or a field of an object. */
export function childOf(
  value: JsonValue | undefined,
  key: string | number,
): JsonValue | undefined {
  if (Array.isArray(value)) {
    return value[Number(key)];
  }
  return isJsonObject(value) ? own(value, String(key)) : undefined;
}

/** Plain assignment to `__proto__` would set the prototype. */
export function setOwn(
  object: JsonObject,
  key: string,
  value: JsonValue,
): void {
  if (key === '__proto__') {
    const open = { configurable: true, enumerable: true, writable: true };
    Object.defineProperty(object, key, { ...open, value });
  } else {
    object[key] = value;
  }
}

/** Builds an object from the keys for which `valueOf` returns something. */
export function buildObject(
  keys: Iterable<string>,
  valueOf: (key: string) => JsonValue | undefined,
): JsonObject {
  const object: JsonObject = {};
  for (const key of new Set(keys)) {
    const value = valueOf(key);
    if (value !== undefined) {
      setOwn(object, key, value);
    }
  }
  return object;
}

/**
 * Applies a JSON merge patch (RFC 7386): objects merge by key, lists are
 * replaced, and `null` removes a key. Unlike the libraries for it, this changes
 * neither argument, and keeps a key such as `__proto__` as data.
 */
export function applyMergePatch(
  base: JsonObject,
  patch: JsonObject,
): JsonObject {
  return buildObject([...Object.keys(base), ...Object.keys(patch)], key => {
    const [old, next] = [own(base, key), own(patch, key)];
    if (isJsonObject(next)) {
      return applyMergePatch(objectOf(old), next);
    }
    return next === undefined ? old : (next ?? undefined);
  });
}

/** The merge patch that turns `base` into `result`. */
export function createMergePatch(
  base: JsonObject,
  result: JsonObject,
): JsonObject {
  return buildObject([...Object.keys(base), ...Object.keys(result)], key => {
    const [old, next] = [own(base, key), own(result, key)];
    if (isEqual(old, next)) {
      return undefined;
    }
    return isJsonObject(old) && isJsonObject(next)
      ? createMergePatch(old, next)
      : (next ?? null);
  });
}
