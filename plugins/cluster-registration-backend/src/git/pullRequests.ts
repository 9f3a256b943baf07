import { ServiceUnavailableError } from '@backstage/errors';
import type { PullRequest } from './GitHost';

/** Each once, in its latest state, the lowest number first. */
export function distinct(pulls: PullRequest[]): PullRequest[] {
  return [...new Map(pulls.map(pull => [pull.number, pull])).values()].sort(
    (a, b) => a.number - b.number,
  );
}

/** Reading the same commit again would not help. */
export class TooManyChanges extends ServiceUnavailableError {
  constructor(pull: PullRequest) {
    super(`${pull.url} changes too much to be read. Split it.`);
  }
}

/** Runs a step that may fail, and gives a sentence if it does. */
async function problemsOf(
  failure: string,
  step: () => Promise<unknown>,
): Promise<string[]> {
  try {
    await step();
    return [];
  } catch (error) {
    return [`${failure}: ${(error as Error).message}`];
  }
}

/** One at a time, since a host refuses the whole list for one bad name. */
export async function requestReviews(
  reviewers: string[],
  request: (name: string) => Promise<unknown>,
): Promise<string[]> {
  const problems: string[] = [];
  for (const name of new Set(reviewers)) {
    problems.push(
      ...(await problemsOf(`No review was requested from '${name}'`, () =>
        request(name),
      )),
    );
  }
  return problems;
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

export function addLabels(
  labels: string[],
  add: () => Promise<unknown>,
): Promise<string[]> {
  return labels.length
    ? problemsOf('Not every label was added', add)
    : Promise.resolve([]);
}
