import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { MergeState } from '../autoMerge';
import { says } from '../http/HostError';
import type { GithubApi } from './GithubApi';

type Repository = {
  mergeCommitAllowed: boolean;
  squashMergeAllowed: boolean;
  pullRequest: {
    id: string;
    state: 'OPEN' | 'CLOSED' | 'MERGED';
    isDraft: boolean;
    headRefOid: string;
    mergeStateStatus: string;
    reviewDecision: string | null;
    isMergeQueueEnabled: boolean;
    isInMergeQueue: boolean;
    autoMergeRequest: object | null;
  };
};

// REST has no auto-merge.
const READ_STATE = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    mergeCommitAllowed
    squashMergeAllowed
    pullRequest(number: $number) {
      id state isDraft headRefOid mergeStateStatus reviewDecision
      isMergeQueueEnabled isInMergeQueue autoMergeRequest { enabledAt }
    }
  }
}`;

const MERGE_NOW = `mutation ($input: MergePullRequestInput!) {
  mergePullRequest(input: $input) { clientMutationId }
}`;

const MERGE_LATER = `mutation ($input: EnablePullRequestAutoMergeInput!) {
  enablePullRequestAutoMerge(input: $input) { clientMutationId }
}`;

const STATES = { OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const;

// In these, every rule is met and GitHub refuses to schedule a merge.
const MERGEABLE = ['CLEAN', 'HAS_HOOKS', 'UNSTABLE'];

async function merge(
  api: GithubApi,
  repository: Repository,
  expectedHeadOid: string,
): Promise<'done' | 'wait'> {
  const {
    pullRequest: pull,
    mergeCommitAllowed,
    squashMergeAllowed,
  } = repository;
  if (pull.autoMergeRequest || pull.isInMergeQueue) {
    return 'done';
  }
  if (pull.mergeStateStatus === 'UNKNOWN') {
    return 'wait';
  }
  if (pull.mergeStateStatus === 'DIRTY') {
    throw new Error('It conflicts with the base branch. Resolve that first.');
  }
  // A direct merge would use an administrator's right to bypass, so only when there is nothing to bypass.
  const now =
    MERGEABLE.includes(pull.mergeStateStatus) &&
    !pull.isMergeQueueEnabled &&
    (pull.reviewDecision ?? 'APPROVED') === 'APPROVED';
  const mergeMethod =
    (mergeCommitAllowed && 'MERGE') ||
    (squashMergeAllowed && 'SQUASH') ||
    'REBASE';
  try {
    await api.octokit.graphql(now ? MERGE_NOW : MERGE_LATER, {
      input: { pullRequestId: pull.id, expectedHeadOid, mergeMethod },
    });
    return 'done';
  } catch (error) {
    if (says(error, 200, /is in \w+ status|base branch was modified/i)) {
      return 'wait';
    }
    throw error;
  }
}

export async function mergeState(
  api: GithubApi,
  { number, headCommit }: PullRequest,
): Promise<MergeState> {
  const { repository } = await api.octokit.graphql<{ repository: Repository }>(
    READ_STATE,
    { ...api.at, number },
  );
  const { state, headRefOid, isDraft } = repository.pullRequest;
  return {
    state: STATES[state],
    headCommit: headRefOid,
    draft: isDraft,
    merge: () => merge(api, repository, headCommit),
  };
}
