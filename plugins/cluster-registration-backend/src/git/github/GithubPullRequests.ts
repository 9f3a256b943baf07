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
import { LRUCache } from 'lru-cache';
import { autoMerge } from '../autoMerge';
import { nothingOn } from '../http/HostError';
import { cachedPage, readPages } from '../http/readPages';
import { PROBE_TITLE, probeWrite } from '../probeWrite';
import {
  distinct,
  reviewRequest,
  TooManyChanges,
  UnrelatedHistory,
} from '../pullRequests';
import { NO_COMMON_ANCESTOR, compare, pathsOf } from './compare';
import { explainRules } from './explainRules';
import type { GithubApi } from './GithubApi';
import { GithubChecks } from './GithubChecks';
import { mergeState } from './mergeState';
import { type BaseRules, readBaseRules } from './rules';

/** The repository is null once a fork is deleted. */
type GithubSide = { ref: string; sha: string; repo: { id: number } | null };

type GithubPull = {
  number: number;
  html_url: string;
  state: string;
  created_at: string;
  head: GithubSide;
  base: GithubSide;
};

const PAGE_SIZE = 100;
const MAX_LISTED_FILES = 3000;

function toPullRequest({ head, base, ...pull }: GithubPull): PullRequest {
  return {
    number: pull.number,
    url: pull.html_url,
    open: pull.state === 'open',
    branch: head.ref,
    headCommit: head.sha,
    baseCommit: base.sha,
    fromFork: head.repo?.id !== base.repo?.id,
    openedAt: pull.created_at,
  };
}

export class GithubPullRequests implements GitPullRequests {
  private readonly rest: GithubApi['octokit']['rest'];
  private readonly at: GithubApi['at'];
  private readonly checks: GithubChecks;
  private readonly baseRules = new LRUCache<string, BaseRules>({
    max: 1,
    ttl: 60_000,
    fetchMethod: base => readBaseRules(this.api, base),
  });

  constructor(
    private readonly api: GithubApi,
    private readonly repository: GitRepository,
  ) {
    this.checks = new GithubChecks(api);
    this.rest = api.octokit.rest;
    this.at = api.at;
  }

  async listOpen(base: string): Promise<PullRequest[]> {
    const pulls = await readPages(async page => {
      const { data, headers } = await this.rest.pulls.list({
        ...this.at,
        base,
        state: 'open',
        sort: 'created',
        direction: 'asc',
        per_page: PAGE_SIZE,
        page,
      });
      const linked = headers.link?.match(
        /[?&]page=(\d+)[^>]*>; rel="last"/,
      )?.[1];
      return cachedPage(data, {
        page,
        size: PAGE_SIZE,
        last: Number(linked ?? 0),
      });
    });
    return distinct(pulls.map(toPullRequest));
  }

  async listLatest(
    by: 'created' | 'updated',
    limit: number,
  ): Promise<LatestPullRequest[]> {
    const { data } = await this.rest.pulls.list({
      ...this.at,
      state: 'all',
      sort: by,
      direction: 'desc',
      per_page: limit,
    });
    return data.map(pull => ({
      pull: toPullRequest(pull),
      base: pull.base.ref,
      updatedAt: pull.updated_at,
    }));
  }

  async findByBranch(
    base: string,
    branch: string,
  ): Promise<PullRequest | undefined> {
    const { data } = await this.rest.pulls.list({
      ...this.at,
      base,
      head: `${this.at.owner}:${branch}`,
      state: 'all',
    });
    const pulls = data
      .map(toPullRequest)
      .filter(pull => pull.branch === branch && !pull.fromFork);
    return pulls.find(({ open }) => open) ?? pulls[0];
  }

  async changedPaths(pull: PullRequest): Promise<string[]> {
    // The comparison is of the very commits; the file list is longer, but follows the branch.
    const compared = await compare(
      this.api,
      pull.baseCommit,
      pull.headCommit,
    ).catch(nothingOn(404, NO_COMMON_ANCESTOR));
    if (!compared) {
      throw new UnrelatedHistory(pull);
    }
    const { paths } = compared;
    if (paths) {
      return paths;
    }
    const files = [];
    for (let page = 1; files.length < MAX_LISTED_FILES; page++) {
      const { data } = await this.rest.pulls.listFiles({
        ...this.at,
        pull_number: pull.number,
        per_page: PAGE_SIZE,
        page,
      });
      files.push(...data);
      if (data.length < PAGE_SIZE) {
        return pathsOf(files);
      }
    }
    throw new TooManyChanges(pull);
  }

  async mergeabilityOf({
    number,
    headCommit,
  }: PullRequest): Promise<PullRequestHealth['merge']> {
    const { rest, at } = this;
    const { data } = await rest.pulls.get({ ...at, pull_number: number });
    // Asking is what makes GitHub work it out.
    if (data.mergeable === null || data.head.sha !== headCommit) {
      return 'unknown';
    }
    if (!data.mergeable) {
      return 'conflict';
    }
    // GitHub says so only where a rule wants the branch up to date.
    return data.mergeable_state === 'behind' ? 'behind' : 'clean';
  }

  async checksOf({ number, headCommit }: PullRequest): Promise<Check[]> {
    const checks = await this.checks.of(headCommit);
    if (!checks.some(({ state }) => state === 'failed')) {
      return checks;
    }
    const { rest, at } = this;
    const { data } = await rest.pulls.get({ ...at, pull_number: number });
    const { requiredChecks, rules } = await this.baseRules.forceFetch(
      data.base.ref,
    );
    // A required workflow's jobs have no names in the rules.
    const allCount =
      !requiredChecks.length || rules.some(({ type }) => type === 'workflows');
    return checks.filter(
      ({ name, state }) =>
        allCount || state === 'unknown' || requiredChecks.includes(name),
    );
  }

  async findMerge(base: string, commit: string): Promise<Merge | undefined> {
    const { rest, at } = this;
    const { data } = await rest.repos.listPullRequestsAssociatedWithCommit({
      ...at,
      commit_sha: commit,
      per_page: 100,
    });
    const pull = data.find(each => each.merged_at && each.base.ref === base);
    return pull?.merged_at
      ? {
          number: pull.number,
          url: pull.html_url,
          openedAt: pull.created_at,
          mergedAt: pull.merged_at,
          openedBy: pull.user?.login,
          headCommit: pull.head.sha,
          mergeCommit: pull.merge_commit_sha ?? undefined,
          // The repository is null once a fork is deleted.
          fromFork: pull.head.repo?.id !== pull.base.repo.id,
        }
      : undefined;
  }

  async open(
    base: string,
    branch: string,
    { title, body, draft }: NewPullRequest,
  ): Promise<PullRequest | undefined> {
    const reply = await this.rest.pulls
      .create({ ...this.at, base, head: branch, title, body, draft })
      .catch(nothingOn(422, /pull request already exists/i));
    return reply && toPullRequest(reply.data);
  }

  async bodyOf(number: number): Promise<string> {
    const { rest, at } = this;
    const { data } = await rest.pulls.get({ ...at, pull_number: number });
    return data.body ?? '';
  }

  async updateBody(number: number, body: string): Promise<void> {
    await this.rest.pulls.update({ ...this.at, pull_number: number, body });
  }

  probeWrite(base: string): Promise<void> {
    return probeWrite(
      this.rest.pulls.create({
        ...this.at,
        base,
        head: base,
        title: PROBE_TITLE,
      }),
    );
  }

  async close(number: number): Promise<void> {
    await this.rest.pulls.update({
      ...this.at,
      pull_number: number,
      state: 'closed',
    });
  }

  async addLabels(number: number, labels: string[]): Promise<void> {
    await this.rest.issues.addLabels({
      ...this.at,
      issue_number: number,
      labels,
    });
  }

  async requestReview(number: number, name: string): Promise<void> {
    await this.rest.pulls.requestReviewers({
      ...this.at,
      pull_number: number,
      ...reviewRequest(name, this.at.owner),
    });
  }

  enableAutoMerge(pull: PullRequest, method?: MergeMethod): Promise<void> {
    return autoMerge(this.repository, pull, () =>
      mergeState(this.api, pull, method),
    );
  }

  async updateBranch({ number, headCommit }: PullRequest): Promise<void> {
    await this.rest.pulls
      .updateBranch({
        ...this.at,
        pull_number: number,
        expected_head_sha: headCommit,
      })
      // Another replica was first.
      .catch(nothingOn(422, /expected head sha|no new commits/i));
  }

  rulesOf(base: string, sample: SampleRequest): Promise<BranchRule[]> {
    return explainRules(this.api, base, sample);
  }
}
