import type { Finding } from '../findings/Finding';
import type { PullRequestHealth } from './pullRequests';

const CONFLICTING = 'conflicting';
const CHECKS_FAILING = 'checks-failing';

/** What is known to stand between a pull request and its merge. Anyone can name a check, so none is quoted. */
export function mergeObstacles(
  url: string,
  health: PullRequestHealth | undefined,
): Finding[] {
  const warning = (code: string, problem: string, hint: string): Finding[] => [
    {
      severity: 'warning',
      code,
      path: '',
      message: `${url} ${problem}.`,
      hint,
    },
  ];
  return [
    ...(health?.merge === 'conflict'
      ? warning(
          CONFLICTING,
          'conflicts with a later merge, so it cannot be merged',
          'Mend it, or close it and make the request again.',
        )
      : []),
    ...(health?.checks === 'failed'
      ? warning(CHECKS_FAILING, 'has failing checks', 'Open it to see why.')
      : []),
  ];
}

export function isMergeObstacle({ code }: Finding): boolean {
  return code === CONFLICTING || code === CHECKS_FAILING;
}
