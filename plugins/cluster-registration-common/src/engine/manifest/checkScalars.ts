import type { JsonPrimitive, JsonValue } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import type { PathSegments } from '../findings/fieldPath';

type ScalarCheck = (
  scalar: JsonPrimitive | undefined,
  segments: PathSegments,
) => Finding[];

/** Runs a check on every key and every scalar in a value. */
export function checkScalars(
  value: JsonValue | undefined,
  check: ScalarCheck,
  segments: PathSegments = [],
): Finding[] {
  if (typeof value !== 'object' || value === null) {
    return check(value, segments);
  }
  return Object.entries(value).flatMap(([key, child]) => {
    const inside = [...segments, Array.isArray(value) ? Number(key) : key];
    return [...check(key, inside), ...checkScalars(child, check, inside)];
  });
}
