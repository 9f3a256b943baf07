import { warningAt } from '../../findings/findings';
import type { ProfileCode } from '../Profile';

/** Stands in for a module's code where it is not installed, so that its checks do not seem to pass. */
export function missingCode(name: string): ProfileCode {
  return {
    admit: () => [
      warningAt(
        '',
        'not-checked',
        `Not checked here: the rules in the code "${name}", which the portal's backend runs.`,
      ),
    ],
  };
}
