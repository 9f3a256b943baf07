import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Check, PullRequest } from '../GitHost';
import type { GitlabApi } from './GitlabApi';

const MERGE_STATES: Record<string, PullRequestHealth['merge']> = {
  can_be_merged: 'clean',
  cannot_be_merged: 'conflict',
};

const STATES: Record<string, Check['state']> = {
  success: 'passed',
  skipped: 'passed',
  failed: 'failed',
  canceled: 'failed',
};

export async function mergeabilityOf(
  { mergeRequests, project }: GitlabApi,
  { number, headCommit }: PullRequest,
): Promise<PullRequestHealth['merge']> {
  // The detailed status names only the first obstacle, which may hide a conflict.
  const { sha, merge_status: status } = await mergeRequests.show(
    project,
    number,
  );
  return (sha === headCommit && MERGE_STATES[status]) || 'unknown';
}

/** The head pipeline decides, as it may run on a merged result or in a fork. The commit's jobs add names. */
export async function checksOf(
  { commits, mergeRequests, project }: GitlabApi,
  { number, fromFork }: PullRequest,
): Promise<Check[]> {
  const { head_pipeline: pipeline } = await mergeRequests.show(project, number);
  if (!pipeline) {
    return [];
  }
  const state = STATES[pipeline.status] ?? 'running';
  const whole = { name: 'pipeline', url: pipeline.web_url, state };
  if (state !== 'failed' || fromFork) {
    return [whole];
  }
  const jobs = (await commits.allStatuses(project, pipeline.sha))
    .filter(job => job.status === 'failed' && !job.allow_failure)
    .map(({ name, target_url: url }) => ({
      name,
      url: url ?? whole.url,
      state,
    }));
  return jobs.length ? jobs : [whole];
}
