import type {
  FileCommit,
  Merge,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { Reply } from '../http/HostConnection';
import { type GiteaApi, withQuery } from './GiteaApi';
import { type GiteaPull, toPullRequest } from './GiteaPull';

type GiteaCommit = {
  sha: string;
  html_url: string;
  parents: { sha: string }[];
  author: { login: string } | null;
  commit: {
    message: string;
    author: { name: string };
    committer: { date: string };
  };
};

const BARE = { stat: false, files: false, verification: false };
const PAGE_SIZE = 50;
const MAX_PAGES = 5;

export async function fileHistory(
  api: GiteaApi,
  from: string,
  path: string,
  limit: number,
): Promise<FileCommit[]> {
  const commits = await api.find<GiteaCommit[]>('/commits', {
    sha: from,
    path,
    limit,
    ...BARE,
  });
  // For a path Gitea ignores the limit.
  return (commits ?? []).slice(0, limit).map(({ commit, ...each }) => ({
    id: each.sha,
    url: each.html_url,
    parents: each.parents.map(({ sha }) => sha),
    message: commit.message,
    author: each.author?.login || commit.author.name,
    committedAt: commit.committer.date,
  }));
}

/** Gitea's comparison lists nothing for two histories that never meet. This does. */
export async function commitsBeyond(
  api: GiteaApi,
  base: string,
  commit: string,
): Promise<Pick<FileCommit, 'id' | 'parents' | 'message'>[]> {
  const query = { sha: commit, not: base, limit: PAGE_SIZE, ...BARE };
  const commits = await api.get<GiteaCommit[] | null>('/commits', query);
  return (commits ?? []).map(each => ({
    id: each.sha,
    parents: each.parents.map(({ sha }) => sha),
    message: each.commit.message,
  }));
}

/** The first few hundred commits that `base` has and `commit` lacks, the oldest first. */
async function* commitsAfter(
  api: GiteaApi,
  base: string,
  commit: string,
): AsyncIterable<GiteaCommit> {
  const query = { not: commit, limit: PAGE_SIZE, ...BARE };
  const readPage = (sha: string, page: number): Promise<Reply<GiteaCommit[]>> =>
    api.send('GET', withQuery('/commits', { ...query, sha, page }));
  const { data: newest, headers } = await readPage(base, 1);
  const last =
    newest.length &&
    Math.ceil(Number(headers['x-total-count']) / newest.length);
  for (let page = last; page > Math.max(0, last - MAX_PAGES); page--) {
    // From the same commit, as the branch may move meanwhile.
    const commits =
      page === 1 ? newest : (await readPage(newest[0].sha, page)).data;
    yield* [...commits].reverse();
  }
}

async function mergeEndingIn(
  api: GiteaApi,
  base: string,
  commit: string,
): Promise<Merge | undefined> {
  const pull = await api.find<GiteaPull>(`/commits/${commit}/pull`);
  if (!pull?.merged_at || pull.base.ref !== base) {
    return undefined;
  }
  const { number, url, openedAt, headCommit, fromFork } = toPullRequest(pull);
  return {
    ...{ number, url, openedAt, headCommit, fromFork },
    mergedAt: pull.merged_at,
    mergeCommit: commit,
    openedBy: pull.user?.login,
  };
}

/** Gitea knows a pull request only by the commit that its merge ended in, so that has to be found. */
export async function findMerge(
  api: GiteaApi,
  base: string,
  commit: string,
): Promise<Merge | undefined> {
  const direct = await mergeEndingIn(api, base, commit);
  if (direct) {
    return direct;
  }
  const descendants = new Set([commit]);
  for await (const { sha, parents } of commitsAfter(api, base, commit)) {
    const [had, brings] = parents.map(parent => descendants.has(parent.sha));
    if (had || brings) {
      descendants.add(sha);
    }
    const merge = brings && !had && (await mergeEndingIn(api, base, sha));
    if (merge) {
      return merge;
    }
  }
  return undefined;
}
