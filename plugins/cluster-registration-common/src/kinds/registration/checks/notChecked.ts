import type { Finding } from '../../../engine/findings/Finding';
import { infoAt } from '../../../engine/findings/findings';

/** Stands in for an error about a value that an unknown environment may hold. */
export function notChecked(path: string, subject: string): Finding {
  return infoAt(
    path,
    'not-checked',
    `${subject} is not set here. Whether the environment supplies it was not checked.`,
  );
}
