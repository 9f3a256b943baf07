import {
  ConflictError,
  InputError,
  NotAllowedError,
  ServiceUnavailableError,
} from '@backstage/errors';
import {
  type Finding,
  formatErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

const CONFLICTS = [
  'name-taken',
  'already-claimed',
  'moved-on',
  'contested',
  'file-unreadable',
  'file-duplicated',
  'preview-outdated',
];

/** The error for a refused request. Its message names every field at fault. */
export function refusal(findings: Finding[]): Error {
  const codes = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ code }) => code);
  const Kind =
    (codes.includes('not-allowed') && NotAllowedError) ||
    (codes.some(code => CONFLICTS.includes(code)) && ConflictError) ||
    (codes.every(code => code === 'unreachable') && ServiceUnavailableError) ||
    InputError;
  return Object.assign(new Kind(formatErrors(findings)), { findings });
}
