import type {
  MergeMethod,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { MergeState } from '../autoMerge';
import { chooseMethod } from '../branchRules';
import { says } from '../http/HostError';
import type { GithubApi } from './GithubApi';
import { readBaseRules } from './rules';

type Repository = {
  pullRequest: {
    id: string;
    baseRefName: string;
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
    pullRequest(number: $number) {
      id baseRefName state isDraft headRefOid mergeStateStatus reviewDecision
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
  { pullRequest: pull }: Repository,
  expectedHeadOid: string,
  wanted: MergeMethod | undefined,
): Promise<'done' | 'wait'> {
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
  const { methods } = await readBaseRules(api, pull.baseRefName);
  const mergeMethod = chooseMethod(methods, wanted).toUpperCase();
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
  method: MergeMethod | undefined,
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
    merge: () => merge(api, repository, headCommit, method),
  };
}
