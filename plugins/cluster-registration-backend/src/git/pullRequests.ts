import { ServiceUnavailableError } from '@backstage/errors';
import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

/** How many are asked of `listLatest`. Each is several kilobytes. */
export const LATEST_PULLS = 20;

/** Each once, in its latest state, the lowest number first. */
export function distinct(pulls: PullRequest[]): PullRequest[] {
  return [...new Map(pulls.map(pull => [pull.number, pull])).values()].sort(
    (a, b) => a.number - b.number,
  );
}

/** Reading the same commit again would not help. */
export class UnreadableChanges extends ServiceUnavailableError {}

export class UnrelatedHistory extends UnreadableChanges {
  constructor(pull: PullRequest) {
    super(
      `${pull.url} shares no history with the base branch. Rebase or close it.`,
    );
  }
}

export class TooManyChanges extends UnreadableChanges {
  constructor(pull: PullRequest) {
    super(`${pull.url} changes too much to be read. Split it.`);
  }
}

/** How GitHub and Gitea name a reviewer. They know a team only within the repository's organization. */
export function reviewRequest(
  name: string,
  owner: string,
): { reviewers: string[] } | { team_reviewers: string[] } {
  const [organization, team] = name.split('/');
  if (team === undefined) {
    return { reviewers: [name] };
  }
  if (organization.toLowerCase() !== owner.toLowerCase()) {
    throw new Error(`Only a team of ${owner} can review here.`);
  }
  return { team_reviewers: [team] };
}
