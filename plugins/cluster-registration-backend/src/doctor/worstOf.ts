import type { DoctorResult } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';

/** All that they say, with the gravest outcome. Nothing if there are none. */
export function worstOf(
  problems: (DoctorResult | undefined)[],
): DoctorResult | undefined {
  const found = (['failed', 'not-run', 'warning'] as const).flatMap(outcome =>
    problems.flatMap(problem =>
      problem?.outcome === outcome ? [problem] : [],
    ),
  );
  const all = (key: 'message' | 'fix'): string =>
    uniq(found.map(problem => problem[key])).join(' ');
  return found.length
    ? { outcome: found[0].outcome, message: all('message'), fix: all('fix') }
    : undefined;
}
