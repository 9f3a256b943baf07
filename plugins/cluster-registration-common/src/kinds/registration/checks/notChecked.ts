import type { Finding } from '../../../engine/findings/Finding';

/** Stands in for an error about a value that an unknown environment may hold. */
export function notChecked(path: string, subject: string): Finding {
  return {
    severity: 'info',
    code: 'not-checked',
    path,
    message: `${subject} is not set here. Whether the environment supplies it was not checked.`,
  };
}
