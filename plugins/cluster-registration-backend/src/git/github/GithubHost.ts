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
  reviewRequest,
  TooManyChanges,
} from '../pullRequests';
import { GithubRepository, pathsOf } from './GithubRepository';
import { checksOf, mergeabilityOf } from './health';
import { findMerge } from './history';
import { mergeState } from './mergeState';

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

/** Adds pull requests to the repository's files. */
export class GithubHost extends GithubRepository implements GitHost {
  async listOpenPullRequests(base: string): Promise<PullRequest[]> {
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

  async findPullRequest(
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
    const { paths } = await this.compare(pull.baseCommit, pull.headCommit);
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
    const reply = await this.rest.pulls
      .create({ ...this.at, base, head: branch, title, body, draft })
      .catch(nothingOn(422, /pull request already exists/i));
    return reply && toPullRequest(reply.data);
  }

  async updatePullRequest(number: number, body: string): Promise<void> {
    await this.rest.pulls.update({ ...this.at, pull_number: number, body });
  }

  probeWrite(base: string, sha: string): Promise<void> {
    return probeWrite(
      () =>
        this.rest.git.createRef({ ...this.at, ref: `refs/heads/${base}`, sha }),
      () =>
        this.rest.pulls.create({
          ...this.at,
          base,
          head: base,
          title: PROBE_TITLE,
        }),
    );
  }

  async closePullRequest(number: number): Promise<void> {
    await this.rest.pulls.update({
      ...this.at,
      pull_number: number,
      state: 'closed',
    });
  }

  async decoratePullRequest(
    { number }: PullRequest,
    { labels, reviewers }: Decoration,
  ): Promise<string[]> {
    const labelling = await addLabels(labels, () =>
      this.rest.issues.addLabels({ ...this.at, issue_number: number, labels }),
    );
    const reviewing = await requestReviews(reviewers, name =>
      this.rest.pulls.requestReviewers({
        ...this.at,
        pull_number: number,
        ...reviewRequest(name, this.at.owner),
      }),
    );
    return [...labelling, ...reviewing];
  }

  enableAutoMerge(pull: PullRequest): Promise<void> {
    return autoMerge(pull, () => mergeState(this.api, pull));
  }
}
