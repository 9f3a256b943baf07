import { ConflictError, InputError, NotAllowedError } from '@backstage/errors';
import {
  type Finding,
  formatErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** The error for a refused request. Its message names every field at fault. */
export function refusal(findings: Finding[]): Error {
  const message = formatErrors(findings);
  const has = (code: string): boolean =>
    findings.some(finding => finding.code === code);
  const Kind =
    (has('not-allowed') && NotAllowedError) ||
    (has('name-taken') && ConflictError) ||
    InputError;
  return Object.assign(new Kind(message), { findings });
}
