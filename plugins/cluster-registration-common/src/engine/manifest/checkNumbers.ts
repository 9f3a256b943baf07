import type { JsonValue } from '@backstage/types';
import type { Finding } from '../findings/Finding';
import { formatPath } from '../findings/fieldPath';
import { errorAt } from '../findings/findings';
import { checkScalars } from './checkScalars';

/** Kubernetes keeps 64 bits of a whole number, but the browser and the scaffolder keep 53. */
export function isInexact(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** Refuses the numbers that may have been rounded on their way here. */
export function checkNumbers(value: JsonValue | undefined): Finding[] {
  return checkScalars(value, (scalar, segments) =>
    isInexact(scalar)
      ? [
          errorAt(
            formatPath(segments),
            'inexact-number',
            `A number beyond ${Number.MAX_SAFE_INTEGER} would lose its last digits on the way to the file.`,
            'Put it in quotes if the field takes text. Otherwise commit it by hand.',
          ),
        ]
      : [],
  );
}
