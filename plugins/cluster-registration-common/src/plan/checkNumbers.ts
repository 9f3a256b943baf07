import type { JsonValue } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { errorAt } from '../findings/findings';

/** Kubernetes keeps 64 bits of a whole number, but the browser and the scaffolder keep 53. */
export function isInexact(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** Refuses the numbers that may have been rounded on their way here. */
export function checkNumbers(
  value: JsonValue | undefined,
  segments: PathSegments = [],
): Finding[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([key, child]) =>
      checkNumbers(child, [
        ...segments,
        Array.isArray(value) ? Number(key) : key,
      ]),
    );
  }
  return isInexact(value)
    ? [
        errorAt(
          formatPath(segments),
          'inexact-number',
          `A number beyond ${Number.MAX_SAFE_INTEGER} would lose its last digits on the way to the file.`,
          'Put it in quotes if the field takes text. Otherwise commit it by hand.',
        ),
      ]
    : [];
}
