import type { MergeRequestSchema } from '@gitbeaker/core';
import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { autoMerge } from '../autoMerge';
import type {
  Check,
  Decoration,
  GitHost,
  Merge,
  NewPullRequest,
  PullRequest,
} from '../GitHost';
import { nothingOn } from '../http/HostError';
import { cachedPage, readPages } from '../http/readPages';
import { PROBE_TITLE, probeWrite } from '../probeWrite';
import {
  addLabels,
  distinct,
  requestReviews,
  TooManyChanges,
} from '../pullRequests';
import { GitlabRepository, PAGE_SIZE } from './GitlabRepository';
import { checksOf, mergeabilityOf } from './health';
import { findMerge } from './history';

// The values of `detailed_merge_status` while GitLab is working it out.
const UNDECIDED = ['preparing', 'unchecked', 'checking', 'approvals_syncing'];

/** A merge request is locked while it is being merged. */
function isOpen({ state }: MergeRequestSchema): boolean {
  return state === 'opened' || state === 'locked';
}

/** Adds merge requests to the repository's files. */
export class GitlabHost extends GitlabRepository implements GitHost {
  /** The numbers in the last list, by base branch. */
  private readonly listed = new Map<string, number[]>();

  async listOpenPullRequests(base: string): Promise<PullRequest[]> {
    const requests = await this.list(base, 'opened');
    const opened = new Set(requests.map(({ iid }) => iid));
    // One that has left may be in mid-merge: no longer 'opened', and not yet in the base branch.
    if (!this.listed.get(base)?.every(number => opened.has(number))) {
      requests.push(...(await this.list(base, 'locked')));
    }
    const pulls = distinct(
      await Promise.all(requests.map(each => this.toPullRequest(each))),
    );
    this.listed.set(
      base,
      pulls.map(({ number }) => number),
    );
    return pulls;
  }

  async findPullRequest(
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
    const paths = await this.compare(pull.baseCommit, pull.headCommit, false);
    if (!paths) {
      throw new TooManyChanges(pull);
    }
    return paths;
  }

  mergeabilityOf(pull: PullRequest): Promise<PullRequestHealth['merge']> {
    return mergeabilityOf(this.api, pull);
  }

  checksOf(pull: PullRequest): Promise<Check[]> {
    return checksOf(this.api, pull);
  }

  findMerge(base: string, commit: string): Promise<Merge | undefined> {
    return findMerge(this.api, base, commit);
  }

  async openPullRequest(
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

  async updatePullRequest(number: number, body: string): Promise<void> {
    await this.api.mergeRequests.edit(this.project, number, {
      description: body,
    });
  }

  probeWrite(base: string): Promise<void> {
    return probeWrite(
      () => this.api.branches.create(this.project, base, base),
      () =>
        this.api.mergeRequests.create(this.project, base, base, PROBE_TITLE),
    );
  }

  async closePullRequest(number: number): Promise<void> {
    await this.api.mergeRequests.edit(this.project, number, {
      stateEvent: 'close',
    });
  }

  async decoratePullRequest(
    { number }: PullRequest,
    { labels, reviewers }: Decoration,
  ): Promise<string[]> {
    const labelling = await addLabels(labels, () =>
      this.api.mergeRequests.edit(this.project, number, {
        addLabels: labels.join(','),
      }),
    );
    const reviewing = await requestReviews(reviewers, name =>
      this.addReviewer(number, name),
    );
    return [...labelling, ...reviewing];
  }

  enableAutoMerge(pull: PullRequest): Promise<void> {
    const { mergeRequests } = this.api;
    return autoMerge(pull, async () => {
      const current = await mergeRequests.show(this.project, pull.number);
      const status: string = current.detailed_merge_status;
      const ended = current.state === 'merged' ? 'merged' : 'closed';
      return {
        state: isOpen(current) ? 'open' : ended,
        headCommit: (await this.toPullRequest(current)).headCommit,
        draft: current.draft,
        merge: async () => {
          if (current.merge_when_pipeline_succeeds) {
            return 'done';
          }
          if (UNDECIDED.includes(status) || current.state === 'locked') {
            return 'wait';
          }
          // GitLab's rules bind administrators too. The flag was renamed in 17.11.
          const later =
            status !== 'mergeable' || Boolean(current.head_pipeline);
          await mergeRequests.merge(this.project, pull.number, {
            sha: pull.headCommit,
            ...(later && { autoMerge: true, mergeWhenPipelineSucceeds: true }),
          });
          return 'done';
        },
      };
    });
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

  /** The list of reviewers can only be replaced, so those who are on it are sent again. */
  private async addReviewer(number: number, name: string): Promise<void> {
    if (name.includes('/')) {
      throw new Error('GitLab has no team reviewers. Use an approval rule.');
    }
    const { users, mergeRequests } = this.api;
    const [[user], current] = await Promise.all([
      users.all({ username: name }),
      mergeRequests.show(this.project, number),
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
        request.sha ?? ((!fromFork && (await this.headOf(branch))) || ''),
      baseCommit: request.target_branch,
      fromFork,
      openedAt: request.created_at,
    };
  }
}
