import compact from 'lodash/compact';
import type { Finding } from '../findings/Finding';
import { warningAt } from '../findings/findings';
import type { PullRequestHealth } from './pullRequests';

const CONFLICTING = 'conflicting';
const UNSAFE = 'unsafe-to-merge';
const CHECKS_FAILING = 'checks-failing';

/** What is known to stand between a pull request and its merge. Anyone can name a check, so none is quoted. */
export function mergeBlockers(
  url: string,
  health: PullRequestHealth | undefined,
  hasHazard: boolean = false,
): Finding[] {
  return compact([
    hasHazard &&
      warningAt(
        '',
        UNSAFE,
        `${url} must not be merged as it is. Its description says why.`,
        'Mend it, or close it and make the request again.',
      ),
    health?.merge === 'conflict' &&
      warningAt(
        '',
        CONFLICTING,
        `${url} conflicts with a later merge, so it cannot be merged.`,
        'Mend it, or close it and make the request again.',
      ),
    health?.merge === 'behind' &&
      warningAt(
        '',
        CONFLICTING,
        `${url} is behind the base branch, whose rules forbid that.`,
        'Update or rebase its branch, or close it and make the request again.',
      ),
    health?.checks === 'failed' &&
      warningAt(
        '',
        CHECKS_FAILING,
        `${url} has failing checks.`,
        'Open it to see why.',
      ),
  ]);
}

export function isMergeBlocker({ code }: Finding): boolean {
  return [UNSAFE, CONFLICTING, CHECKS_FAILING].includes(code);
}
