import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  Check,
  GitPullRequests,
  GitRepository,
  Merge,
  NewPullRequest,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { LRUCache } from 'lru-cache';
import { autoMerge } from '../autoMerge';
import { encodePath } from '../encodePath';
import { hasStatus, nothingOn, says } from '../http/HostError';
import { readPages } from '../http/readPages';
import { PROBE_TITLE, probeWrite } from '../probeWrite';
import { UnrelatedHistory, distinct, reviewRequest } from '../pullRequests';
import { pathsChangedSince } from './compare';
import { type GiteaApi, withQuery } from './GiteaApi';
import { type GiteaPull, toPullRequest } from './GiteaPull';
import { commitsBeyond, findMerge } from './history';
import { linesConflict } from './linesConflict';

type GiteaStatus = { context: string; status: string; target_url: string };

const STATES: Record<string, Check['state']> = {
  pending: 'running',
  error: 'failed',
  failure: 'failed',
};

const PAGE_SIZE = 50;

export class GiteaPullRequests implements GitPullRequests {
  private readonly conflicts = new LRUCache<string, boolean>({ max: 500 });

  constructor(
    private readonly api: GiteaApi,
    private readonly repository: GitRepository,
  ) {}

  async listOpen(base: string): Promise<PullRequest[]> {
    // An administrator can lower the page size, so the first page shows it.
    let pageSize = 0;
    const pulls = await readPages(async page => {
      const query = {
        state: 'open',
        base_branch: base,
        sort: 'oldest',
        limit: PAGE_SIZE,
        page,
      };
      const { data, headers } = await this.api.send<
        (GiteaPull | null)[] | null
      >('GET', withQuery('/pulls', query));
      const items = data ?? [];
      pageSize ||= items.length;
      const total = headers['x-total-count'];
      const last = total ? Math.ceil(Number(total) / pageSize) : page + 1;
      return { items, last: items.length ? last : page };
    });
    return distinct(
      pulls.flatMap(pull =>
        pull?.base.ref === base ? toPullRequest(pull) : [],
      ),
    );
  }

  async findByBranch(
    base: string,
    branch: string,
  ): Promise<PullRequest | undefined> {
    const pull = await this.api.find<GiteaPull>(
      `/pulls/${encodeURIComponent(base)}/${encodePath(branch)}`,
    );
    return pull && toPullRequest(pull);
  }

  async changedPaths(pull: PullRequest): Promise<string[]> {
    const { baseCommit, headCommit } = pull;
    // A pull request's own file list follows a push only after a delay.
    const paths = await pathsChangedSince(this.api, baseCommit, headCommit);
    if (!paths && (await commitsBeyond(this.api, baseCommit, headCommit))[0]) {
      throw new UnrelatedHistory(pull);
    }
    return paths ?? [];
  }

  /**
   * Gitea calls a pull request unmergeable also when it is a draft, and while it checks it,
   * as after every push to the base. So that counts as a conflict only if the lines show one.
   */
  async mergeabilityOf({
    number,
    headCommit,
  }: PullRequest): Promise<PullRequestHealth['merge']> {
    const { mergeable, draft, head, base } = await this.api.get<GiteaPull>(
      `/pulls/${number}`,
    );
    if (draft || head.sha !== headCommit) {
      return 'unknown';
    }
    if (mergeable) {
      return 'clean';
    }
    const key = `${base.sha} ${head.sha}`;
    const conflict =
      this.conflicts.get(key) ??
      (await linesConflict(this.api, this.repository, base.sha, head.sha));
    this.conflicts.set(key, conflict);
    return conflict ? 'conflict' : 'unknown';
  }

  async checksOf({ headCommit }: PullRequest): Promise<Check[]> {
    const checks: Check[] = [];
    // The combined state covers only the page, and an administrator can lower its size.
    for (let page = 1; ; page++) {
      const { statuses } = await this.api.get<{
        statuses: GiteaStatus[] | null;
      }>(`/commits/${headCommit}/status?limit=50&page=${page}`);
      if (!statuses?.length) {
        return checks;
      }
      checks.push(
        ...statuses.map(({ context, status, target_url: url }) => ({
          name: context,
          url,
          state: STATES[status] ?? 'passed',
        })),
      );
    }
  }

  findMerge(base: string, commit: string): Promise<Merge | undefined> {
    return findMerge(this.api, base, commit);
  }

  async open(
    base: string,
    branch: string,
    { title, body, draft }: NewPullRequest,
  ): Promise<PullRequest | undefined> {
    const pull = await this.api
      .call<GiteaPull>('POST', '/pulls', {
        title: draft ? `WIP: ${title}` : title,
        body,
        base,
        head: branch,
      })
      .catch(nothingOn(409));
    return pull && toPullRequest(pull);
  }

  async bodyOf(number: number): Promise<string> {
    return (await this.api.get<GiteaPull>(`/pulls/${number}`)).body;
  }

  async updateBody(number: number, body: string): Promise<void> {
    await this.api.call('PATCH', `/pulls/${number}`, { body });
  }

  probeWrite(base: string): Promise<void> {
    return probeWrite(
      this.api.call('POST', '/pulls', { base, head: base, title: PROBE_TITLE }),
    );
  }

  async close(number: number): Promise<void> {
    await this.api.call('PATCH', `/pulls/${number}`, { state: 'closed' });
  }

  async addLabels(number: number, labels: string[]): Promise<void> {
    const added = await this.api.call<{ name: string }[]>(
      'POST',
      `/issues/${number}/labels`,
      { labels },
    );
    // Gitea passes over a label that it does not know.
    const unknown = labels.filter(
      label => !added.some(({ name }) => name === label),
    );
    if (unknown.length) {
      throw new Error(
        `${this.repository.url} has no label '${unknown.join("' or '")}'. Create it there.`,
      );
    }
  }

  async requestReview(number: number, name: string): Promise<void> {
    await this.api.call(
      'POST',
      `/pulls/${number}/requested_reviewers`,
      reviewRequest(name, this.api.owner),
    );
  }

  enableAutoMerge(pull: PullRequest): Promise<void> {
    return autoMerge(pull, async () => {
      const current = await this.api.get<GiteaPull>(`/pulls/${pull.number}`);
      return {
        state: current.merged ? 'merged' : current.state,
        headCommit: current.head.sha,
        draft: current.draft,
        merge: () => this.merge(pull, current.base.repo.default_merge_style),
      };
    });
  }

  /** Without `force_merge`, protection holds for administrators too. */
  private async merge(
    { number, headCommit }: PullRequest,
    style: string,
  ): Promise<'done' | 'wait'> {
    const post = (later: boolean): Promise<unknown> =>
      this.api.call('POST', `/pulls/${number}/merge`, {
        Do: style,
        head_commit_id: headCommit,
        merge_when_checks_succeed: later,
      });
    const isChecking = (error: unknown): boolean =>
      says(error, 405, /try again later/i);
    try {
      // At once if possible, because Gitea ignores `head_commit_id` when it schedules.
      await post(false).catch(error => {
        if (!hasStatus(error, 405) || isChecking(error)) {
          throw error;
        }
        return post(true).catch(nothingOn(409, /already scheduled/));
      });
      return 'done';
    } catch (error) {
      if (isChecking(error)) {
        return 'wait';
      }
      throw error;
    }
  }
}
