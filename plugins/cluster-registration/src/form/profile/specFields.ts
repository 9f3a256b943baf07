import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import get from 'lodash/get';
import { setAt } from '../schema/setAt';

/** A profile's paths start at the manifest, and an editor's below `spec`. */
export function segmentsBelowSpec(path: string): PathSegments {
  return parsePath(path).slice(1);
}

export function belowSpec(path: string): string {
  return formatPath(segmentsBelowSpec(path));
}

export function isSet(spec: JsonObject, path: string): boolean {
  return get(spec, segmentsBelowSpec(path)) !== undefined;
}

export function withValues(
  spec: JsonObject,
  values: Record<string, JsonValue | undefined>,
): JsonObject {
  return Object.entries(values).reduce(
    (next, [path, value]) => setAt(next, segmentsBelowSpec(path), value),
    spec,
  );
}

export function withoutFields(spec: JsonObject, paths: string[]): JsonObject {
  const set = paths.filter(path => isSet(spec, path));
  return withValues(
    spec,
    Object.fromEntries(set.map(path => [path, undefined])),
  );
}
