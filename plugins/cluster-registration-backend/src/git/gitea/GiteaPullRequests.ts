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
import { compact } from 'lodash';
import { LRUCache } from 'lru-cache';
import { autoMerge } from '../autoMerge';
import { chooseMethod, matchesGlob } from '../branchRules';
import { encodePath } from '../encodePath';
import { hasStatus, nothingOn, says } from '../http/HostError';
import { readPages } from '../http/readPages';
import { PROBE_TITLE, probeWrite } from '../probeWrite';
import { UnrelatedHistory, distinct, reviewRequest } from '../pullRequests';
import { commitsBetween, pathsChangedSince } from './compare';
import { type GiteaApi, withQuery } from './GiteaApi';
import { type GiteaPull, toPullRequest } from './GiteaPull';
import { commitsBeyond, findMerge } from './history';
import { linesConflict } from './linesConflict';
import {
  type BaseRules,
  allowedStyles,
  explainRules,
  protectionOf,
  readBaseRules,
  requiredChecks,
} from './rules';

type GiteaStatus = { context: string; status: string; target_url: string };

const STATES: Record<string, Check['state']> = {
  pending: 'running',
  error: 'failed',
  failure: 'failed',
};

const PAGE_SIZE = 50;

export class GiteaPullRequests implements GitPullRequests {
  private readonly conflicts = new LRUCache<string, boolean>({ max: 500 });
  private readonly baseRules = new LRUCache<string, BaseRules>({
    max: 1,
    ttl: 60_000,
    fetchMethod: base => readBaseRules(this.api, base),
  });
  /** The numbers of those whose merge this replica has scheduled. */
  private readonly scheduled = new LRUCache<number, true>({ max: 500 });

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

  async listLatest(
    by: 'created' | 'updated',
    limit: number,
  ): Promise<LatestPullRequest[]> {
    const pulls = await this.api.get<(GiteaPull | null)[] | null>('/pulls', {
      state: 'all',
      // By default the newest comes first.
      ...(by === 'updated' && { sort: 'recentupdate' }),
      limit,
    });
    return compact(pulls).map(pull => ({
      pull: toPullRequest(pull),
      base: pull.base.ref,
      updatedAt: pull.updated_at,
    }));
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

  async changedPaths(pull: PullRequest, folder = ''): Promise<string[]> {
    const { baseCommit, headCommit } = pull;
    // A pull request's own file list follows a push only after a delay.
    const paths = await pathsChangedSince(
      this.api,
      baseCommit,
      headCommit,
      folder,
    );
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
    const current = await this.api.get<GiteaPull>(`/pulls/${number}`);
    const { mergeable, draft, head, base } = current;
    if (draft || head.sha !== headCommit) {
      return 'unknown';
    }
    if (mergeable) {
      return (await this.needsUpdate(current)) ? 'behind' : 'clean';
    }
    const key = `${base.sha} ${head.sha}`;
    const conflict =
      this.conflicts.get(key) ??
      (await linesConflict(this.api, this.repository, base.sha, head.sha));
    this.conflicts.set(key, conflict);
    return conflict ? 'conflict' : 'unknown';
  }

  private async needsUpdate({
    number,
    head,
    base,
    merge_base: mergeBase,
  }: GiteaPull): Promise<boolean> {
    if (mergeBase === base.sha) {
      return false;
    }
    const rules = await this.baseRules.forceFetch(base.ref);
    // Where the rule is hidden from us, a needless update is better than a merge that never comes.
    const isDemanded = rules.protections
      ? protectionOf(rules, base.ref)?.block_on_outdated_branch
      : rules.branch.protected && this.scheduled.has(number);
    return (
      (isDemanded || allowedStyles(base.repo)[0] === 'fast-forward-only') &&
      (await commitsBetween(this.api, head.sha, base.sha)).length > 0
    );
  }

  async updateBranch({
    number,
    branch,
    headCommit,
  }: PullRequest): Promise<void> {
    try {
      await this.api.call('POST', `/pulls/${number}/update?style=merge`);
    } catch (error) {
      // Gitea answers 500 if another replica was first.
      if ((await this.repository.headOf(branch)) === headCommit) {
        throw error;
      }
    }
  }

  rulesOf(base: string, sample: SampleRequest): Promise<BranchRule[]> {
    return explainRules(this.api, base, sample);
  }

  async checksOf({ number, headCommit }: PullRequest): Promise<Check[]> {
    const checks = await this.statusesOf(headCommit);
    if (!checks.some(({ state }) => state === 'failed')) {
      return checks;
    }
    const { base } = await this.api.get<GiteaPull>(`/pulls/${number}`);
    const required = requiredChecks(await this.baseRules.forceFetch(base.ref));
    return checks.filter(
      ({ name }) =>
        !required.length || required.some(glob => matchesGlob(glob, name)),
    );
  }

  private async statusesOf(headCommit: string): Promise<Check[]> {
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

  enableAutoMerge(pull: PullRequest, method?: MergeMethod): Promise<void> {
    return autoMerge(this.repository, pull, async () => {
      const current = await this.api.get<GiteaPull>(`/pulls/${pull.number}`);
      return {
        state: current.merged ? 'merged' : current.state,
        headCommit: current.head.sha,
        draft: current.draft,
        merge: () =>
          // Gitea would schedule a merge in a style that it then refuses.
          this.merge(
            pull,
            chooseMethod(allowedStyles(current.base.repo), method),
          ),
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
        this.scheduled.set(number, true);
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
