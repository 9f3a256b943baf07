import type { JsonValue } from '@backstage/types';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '../findings/fieldPath';
import { isJsonObject, own } from './json';

export const ANY = '*';

type MatchedField = { path: string; value: JsonValue };

function childrenOf(
  value: JsonValue,
): [string | number, JsonValue | undefined][] {
  if (Array.isArray(value)) {
    return [...value.entries()];
  }
  return isJsonObject(value) ? Object.entries(value) : [];
}

function childOf(
  value: JsonValue,
  key: string | number,
): JsonValue | undefined {
  if (Array.isArray(value)) {
    return typeof key === 'number' ? value[key] : undefined;
  }
  return isJsonObject(value) ? own(value, String(key)) : undefined;
}

function walk(
  value: JsonValue | undefined,
  [head, ...rest]: PathSegments,
  walked: PathSegments,
): MatchedField[] {
  if (value === undefined || value === null) {
    return [];
  }
  if (head === undefined) {
    return [{ path: formatPath(walked), value }];
  }
  return head === ANY
    ? childrenOf(value).flatMap(([key, child]) =>
        walk(child, rest, [...walked, key]),
      )
    : walk(childOf(value, head), rest, [...walked, head]);
}

/** The fields that are set at a path, in which `[*]` stands for any item or key. */
export function fieldsAt(root: JsonValue, pattern: string): MatchedField[] {
  return walk(root, parsePath(pattern), []);
}

export function firstValueAt(
  root: JsonValue,
  path: string,
): JsonValue | undefined {
  return fieldsAt(root, path)[0]?.value;
}
