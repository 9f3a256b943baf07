import {
  type DoctorCheck,
  type DoctorResult,
  notRun,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import { reasonOf } from '../reasonOf';

/** @param what - starts a sentence */
export function unreadable(what: string, status: number): DoctorResult {
  return notRun(
    `${what} could not be read (HTTP ${status}).`,
    'Apply this release’s examples/rbac, and each profile’s roles.',
  );
}

/** All that they say, with the gravest outcome. Nothing if there are none. */
export function worstOf(
  problems: (DoctorResult | undefined)[],
): DoctorResult | undefined {
  const found = ['failed', 'not-run', 'warning'].flatMap(outcome =>
    problems.flatMap(each => (each?.outcome === outcome ? [each] : [])),
  );
  const all = (key: 'message' | 'fix'): string =>
    uniq(found.map(problem => problem[key])).join(' ');
  return found.length
    ? { outcome: found[0].outcome, message: all('message'), fix: all('fix') }
    : undefined;
}

/** A check that throws has not run, and stops no other. */
export async function attempt(
  about: Pick<DoctorCheck, 'id' | 'subject'>,
  fixIfNotRun: string,
  check: () => Promise<DoctorResult>,
): Promise<DoctorCheck> {
  const result = await check().catch(error =>
    notRun(reasonOf(error).replace(/\.?$/, '.'), fixIfNotRun),
  );
  return { ...about, ...result };
}
