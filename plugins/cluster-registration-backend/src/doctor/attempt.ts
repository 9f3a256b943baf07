import {
  type DoctorCheck,
  type DoctorResult,
  notRun,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { reasonOf } from '../reasonOf';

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
