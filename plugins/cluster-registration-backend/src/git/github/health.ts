import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Check, PullRequest } from '../GitHost';
import { readUntilShort } from '../http/readPages';
import type { GithubApi } from './GithubApi';

const PAGE_SIZE = 100;

const STATES: Record<string, Check['state']> = {
  pending: 'running',
  success: 'passed',
  neutral: 'passed',
  skipped: 'passed',
};

export async function mergeabilityOf(
  { octokit, at }: GithubApi,
  { number, headCommit }: PullRequest,
): Promise<PullRequestHealth['merge']> {
  const { data } = await octokit.rest.pulls.get({ ...at, pull_number: number });
  // Asking is what makes GitHub work it out.
  if (data.mergeable === null || data.head.sha !== headCommit) {
    return 'unknown';
  }
  return data.mergeable ? 'clean' : 'conflict';
}

/** GitHub has two kinds: check runs, and the older statuses. */
export async function checksOf(
  { octokit: { rest }, at }: GithubApi,
  { headCommit }: PullRequest,
): Promise<Check[]> {
  const query = { ...at, ref: headCommit, per_page: PAGE_SIZE };
  const [runs, statuses] = await Promise.all([
    readUntilShort(
      PAGE_SIZE,
      async page =>
        (await rest.checks.listForRef({ ...query, page })).data.check_runs,
    ),
    readUntilShort(
      PAGE_SIZE,
      async page =>
        (await rest.repos.getCombinedStatusForRef({ ...query, page })).data
          .statuses,
    ),
  ]);
  return [
    ...runs.map(({ name, html_url: url, conclusion }) => ({
      name,
      url,
      state: STATES[conclusion ?? 'pending'] ?? 'failed',
    })),
    ...statuses.map(({ context, target_url: url, state }) => ({
      name: context,
      url,
      state: STATES[state] ?? 'failed',
    })),
  ];
}
