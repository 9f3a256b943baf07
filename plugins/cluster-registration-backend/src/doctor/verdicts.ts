import type { DoctorCheck } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import { reasonOf } from '../reasonOf';

export type Verdict = Omit<DoctorCheck, 'id'>;

export function passed(message: string): Verdict {
  return { outcome: 'passed', message };
}

export function warning(message: string, fix: string): Verdict {
  return { outcome: 'warning', message, fix };
}

export function failed(message: string, fix: string): Verdict {
  return { outcome: 'failed', message, fix };
}

export function notRun(message: string, fix: string): Verdict {
  return { outcome: 'not-run', message, fix };
}

/** @param what - starts a sentence */
export function unreadable(what: string, status: number): Verdict {
  return notRun(
    `${what} could not be read (HTTP ${status}).`,
    'Apply this release’s examples/rbac, and each profile’s roles.',
  );
}

/** All that they say, with the gravest outcome. Nothing if there are none. */
export function worstOf(flaws: (Verdict | undefined)[]): Verdict | undefined {
  const found = (['failed', 'not-run', 'warning'] as const).flatMap(outcome =>
    flaws.flatMap(flaw => (flaw?.outcome === outcome ? [flaw] : [])),
  );
  const all = (key: 'message' | 'fix'): string =>
    uniq(found.map(flaw => flaw[key])).join(' ');
  return found.length
    ? { outcome: found[0].outcome, message: all('message'), fix: all('fix') }
    : undefined;
}

/** A check that throws has not run, and stops no other. */
export async function attempt(
  about: Pick<DoctorCheck, 'id' | 'subject'>,
  fixIfNotRun: string,
  judge: () => Promise<Verdict>,
): Promise<DoctorCheck> {
  const verdict = await judge().catch(error =>
    notRun(reasonOf(error).replace(/\.?$/, '.'), fixIfNotRun),
  );
  return { ...about, ...verdict };
}
