import type { ProfileCode } from '../Profile';

/** Stands in for a module's code where it is not installed, so that its checks do not seem to pass. */
export function missingCode(name: string): ProfileCode {
  return {
    admit: () => [
      {
        severity: 'warning',
        code: 'not-checked',
        path: '',
        message: `Not checked here: the rules in the code "${name}", which the portal's backend runs.`,
      },
    ],
  };
}
