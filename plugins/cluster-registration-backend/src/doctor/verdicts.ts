import type { DoctorCheck } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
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
