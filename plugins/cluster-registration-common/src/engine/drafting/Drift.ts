import type { Finding } from '../findings/Finding';

/** The ways in which a catalogue and its ApplicationSets can disagree, worst first. */
export const DRIFT_SEVERITIES = {
  'installed-unasked': 'error',
  'cannot-switch-off': 'error',
  'deletes-workloads': 'error',
  'never-selected': 'error',
  'no-set': 'warning',
  'need-missing': 'warning',
  'setting-missing': 'warning',
  'name-limit': 'warning',
  'not-offered': 'warning',
  'leaves-workloads': 'warning',
  'mode-differs': 'warning',
  'set-unlisted': 'warning',
  'set-gone': 'warning',
  'setting-unread': 'warning',
  'could-say-more': 'info',
} as const;

export type DriftCode = keyof typeof DRIFT_SEVERITIES;

/** Its path is a key of the catalogue's file, or empty if that has none for it. An `info` is no disagreement. */
export type Drift = Finding & { code: DriftCode; set?: string };

export function drift(
  code: DriftCode,
  about: { path?: string; set?: string },
  message: string,
  hint: string,
): Drift {
  const { path = '', set } = about;
  const severity = DRIFT_SEVERITIES[code];
  return { severity, code, path, message, hint, ...(set && { set }) };
}
