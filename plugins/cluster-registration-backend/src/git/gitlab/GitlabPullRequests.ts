import type {
  ExpandedMergeRequestSchema,
  MergeRequestSchema,
} from '@gitbeaker/core';
import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  BranchRule,
  Check,
  GitPullRequests,
  GitRepository,
  LatestPullRequest,
  Merge,
  MergeMethod,
  NewPullRequest,
  PullRequest,
  SampleRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { autoMerge } from '../autoMerge';
import { hasStatus, nothingOn } from '../http/HostError';
import { cachedPage, readPages } from '../http/readPages';
import { PROBE_TITLE, probeWrite } from '../probeWrite';
import { distinct, TooManyChanges } from '../pullRequests';
import { compare } from './compare';
import { MAY_MERGE, explainRules } from './explainRules';
import type { GitlabApi } from './GitlabApi';
import { PAGE_SIZE } from './GitlabRepository';

// The values of `detailed_merge_status` while GitLab is working it out.
const UNDECIDED = ['preparing', 'unchecked', 'checking', 'approvals_syncing'];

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

/** A merge request is locked while it is being merged. */
function isOpen({ state }: MergeRequestSchema): boolean {
  return state === 'opened' || state === 'locked';
}

export class GitlabPullRequests implements GitPullRequests {
  /** The numbers that were open in the last list, or have been since, by base branch. */
  private readonly listed = new Map<string, Set<number>>();
  private readonly project: string;

  constructor(
    private readonly api: GitlabApi,
    private readonly repository: GitRepository,
  ) {
    this.project = api.project;
  }

  async listOpen(base: string): Promise<PullRequest[]> {
    const requests = await this.list(base, 'opened');
    const opened = new Set(requests.map(({ iid }) => iid));
    // One that has left may be in mid-merge: no longer 'opened', and not yet in the base branch.
    const before = this.listed.get(base);
    if (!before || [...before].some(number => !opened.has(number))) {
      requests.push(...(await this.list(base, 'locked')));
    }
    const pulls = distinct(
      await Promise.all(requests.map(each => this.toPullRequest(each))),
    );
    this.listed.set(base, new Set(pulls.map(({ number }) => number)));
    return pulls;
  }

  async listLatest(
    by: 'created' | 'updated',
    limit: number,
  ): Promise<LatestPullRequest[]> {
    const requests = await this.api.mergeRequests.all({
      projectId: this.project,
      orderBy: `${by}_at`,
      sort: 'desc',
      perPage: limit,
      page: 1,
    });
    for (const { target_branch: base, iid } of requests.filter(isOpen)) {
      this.listed.get(base)?.add(iid);
    }
    return Promise.all(
      requests.map(async request => ({
        pull: await this.toPullRequest(request),
        base: request.target_branch,
        updatedAt: request.updated_at,
      })),
    );
  }

  async findByBranch(
    base: string,
    branch: string,
  ): Promise<PullRequest | undefined> {
    const requests = await this.api.mergeRequests.all({
      projectId: this.project,
      sourceBranch: branch,
      targetBranch: base,
      perPage: PAGE_SIZE,
    });
    const own = requests.filter(
      each => each.source_project_id === each.target_project_id,
    );
    const found = own.find(isOpen) ?? own[0];
    return found && this.toPullRequest(found);
  }

  async changedPaths(pull: PullRequest): Promise<string[]> {
    const paths = await compare(
      this.api,
      pull.baseCommit,
      pull.headCommit,
      false,
    );
    if (!paths) {
      throw new TooManyChanges(pull);
    }
    return paths;
  }

  async mergeabilityOf({
    number,
    headCommit,
  }: PullRequest): Promise<PullRequestHealth['merge']> {
    // The detailed status names only the first blocker, which may hide a conflict.
    const {
      sha,
      merge_status: status,
      detailed_merge_status: detail,
    } = await this.show(number);
    const state = (sha === headCommit && MERGE_STATES[status]) || 'unknown';
    return state === 'clean' && String(detail) === 'need_rebase'
      ? 'behind'
      : state;
  }

  /** The head pipeline decides, as it may run on a merged result or in a fork. The commit's jobs add names. */
  async checksOf({ number, fromFork }: PullRequest): Promise<Check[]> {
    const { head_pipeline: pipeline } = await this.show(number);
    if (!pipeline) {
      return [];
    }
    const state = STATES[pipeline.status] ?? 'running';
    const whole = { name: 'pipeline', url: pipeline.web_url, state };
    if (state !== 'failed' || fromFork) {
      return [whole];
    }
    const jobs = (
      await this.api.commits.allStatuses(this.project, pipeline.sha)
    )
      .filter(job => job.status === 'failed' && !job.allow_failure)
      .map(({ name, target_url: url }) => ({
        name,
        url: url ?? whole.url,
        state,
      }));
    return jobs.length ? jobs : [whole];
  }

  async findMerge(base: string, commit: string): Promise<Merge | undefined> {
    const requests = await this.api.commits.allMergeRequests(
      this.project,
      commit,
    );
    const request = requests.find(
      each => each.state === 'merged' && each.target_branch === base,
    );
    return (
      request && {
        number: request.iid,
        url: request.web_url,
        openedAt: request.created_at,
        mergedAt: request.merged_at ?? request.updated_at,
        openedBy: request.author?.username,
        headCommit: request.sha,
        mergeCommit:
          request.squash_commit_sha ?? request.merge_commit_sha ?? undefined,
        fromFork: request.source_project_id !== request.target_project_id,
      }
    );
  }

  async open(
    base: string,
    branch: string,
    { title, body, draft }: NewPullRequest,
  ): Promise<PullRequest | undefined> {
    const request = await this.api.mergeRequests
      .create(this.project, branch, base, draft ? `Draft: ${title}` : title, {
        description: body,
      })
      .catch(nothingOn(409));
    return request && this.toPullRequest(request);
  }

  async bodyOf(number: number): Promise<string> {
    return (await this.show(number)).description ?? '';
  }

  async updateBody(number: number, body: string): Promise<void> {
    await this.api.mergeRequests.edit(this.project, number, {
      description: body,
    });
  }

  probeWrite(base: string): Promise<void> {
    return probeWrite(
      this.api.mergeRequests.create(this.project, base, base, PROBE_TITLE),
    );
  }

  async close(number: number): Promise<void> {
    await this.api.mergeRequests.edit(this.project, number, {
      stateEvent: 'close',
    });
  }

  async addLabels(number: number, labels: string[]): Promise<void> {
    await this.api.mergeRequests.edit(this.project, number, {
      addLabels: labels.join(','),
    });
  }

  /** The list of reviewers can only be replaced, so those who are on it are sent again. */
  async requestReview(number: number, name: string): Promise<void> {
    if (name.includes('/')) {
      throw new Error('GitLab has no team reviewers. Use an approval rule.');
    }
    const { users, mergeRequests } = this.api;
    const [[user], current] = await Promise.all([
      users.all({ username: name }),
      this.show(number),
    ]);
    if (!user) {
      throw new Error('GitLab has no such user.');
    }
    const reviewerIds = [
      ...new Set([...(current.reviewers ?? []).map(({ id }) => id), user.id]),
    ];
    const { reviewers } = await mergeRequests.edit(this.project, number, {
      reviewerIds,
    });
    if (!reviewers?.some(({ id }) => id === user.id)) {
      throw new Error(
        'GitLab left them out. They need access to the project, and its plan may allow only one reviewer.',
      );
    }
  }

  enableAutoMerge(pull: PullRequest, method?: MergeMethod): Promise<void> {
    return autoMerge(this.repository, pull, async () => {
      const current = await this.show(pull.number);
      const ended = current.state === 'merged' ? 'merged' : 'closed';
      return {
        state: isOpen(current) ? 'open' : ended,
        headCommit: (await this.toPullRequest(current)).headCommit,
        draft: current.draft,
        merge: () => this.merge(pull, current, method),
      };
    });
  }

  rulesOf(base: string, sample: SampleRequest): Promise<BranchRule[]> {
    return explainRules(this.api, base, sample);
  }

  /** Asks even if a merge is scheduled: that may be for the commit before, and GitLab is then about to abort it. */
  private async merge(
    { number, headCommit }: PullRequest,
    current: ExpandedMergeRequestSchema,
    method: MergeMethod | undefined,
  ): Promise<'done' | 'wait'> {
    const status: string = current.detailed_merge_status;
    if (UNDECIDED.includes(status) || current.state === 'locked') {
      return 'wait';
    }
    if (status === 'need_rebase') {
      throw new Error(
        'The project wants it rebased. Do that, or close it and make the request again.',
      );
    }
    // GitLab's rules bind administrators too. The flag was renamed in 17.11.
    const later = status !== 'mergeable' || Boolean(current.head_pipeline);
    try {
      await this.api.mergeRequests.merge(this.project, number, {
        sha: headCommit,
        // The project decides between a merge commit and a fast-forward.
        ...(method && { squash: method === 'squash' }),
        ...(later && { autoMerge: true, mergeWhenPipelineSucceeds: true }),
      });
    } catch (error) {
      // The same token has just read the merge request, so it has not expired.
      if (hasStatus(error, 401)) {
        throw new Error(
          `The portal’s account may not merge there. ${MAY_MERGE}`,
        );
      }
      if (!hasStatus(error, 405, 422)) {
        throw error;
      }
      if (!current.merge_when_pipeline_succeeds) {
        throw new Error(
          `GitLab neither merges it nor schedules that, with its status at ${status}. Merge it by hand.`,
        );
      }
    }
    return 'done';
  }

  private show(number: number): Promise<ExpandedMergeRequestSchema> {
    return this.api.mergeRequests.show(this.project, number);
  }

  private list(
    base: string,
    state: 'opened' | 'locked',
  ): Promise<MergeRequestSchema[]> {
    return readPages(async page => {
      const { data, paginationInfo } = await this.api.mergeRequests.all({
        projectId: this.project,
        targetBranch: base,
        state,
        orderBy: 'created_at',
        sort: 'asc',
        perPage: PAGE_SIZE,
        page,
        showExpanded: true,
      });
      return cachedPage(data, {
        page,
        size: PAGE_SIZE,
        last: paginationInfo.totalPages || 0,
      });
    });
  }

  private async toPullRequest(
    request: MergeRequestSchema,
  ): Promise<PullRequest> {
    const { iid: number, source_branch: branch } = request;
    const fromFork = request.source_project_id !== request.target_project_id;
    return {
      number,
      url: request.web_url,
      open: isOpen(request),
      branch,
      // GitLab fills it in a moment after the request is opened.
      headCommit:
        request.sha ??
        ((!fromFork && (await this.repository.headOf(branch))) || ''),
      baseCommit: request.target_branch,
      fromFork,
      openedAt: request.created_at,
    };
  }
}
