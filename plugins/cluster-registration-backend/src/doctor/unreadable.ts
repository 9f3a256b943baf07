import {
  type DoctorResult,
  notRun,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** @param what - starts a sentence */
export function unreadable(what: string, status: number): DoctorResult {
  return notRun(
    `${what} could not be read (HTTP ${status}).`,
    'Apply this release’s examples/rbac, and each profile’s roles.',
  );
}
