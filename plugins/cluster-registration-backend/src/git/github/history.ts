import type { FileCommit, Merge } from '../GitHost';
import type { GithubApi } from './GithubApi';

export async function fileHistory(
  { octokit, at }: GithubApi,
  from: string,
  path: string,
  limit: number,
): Promise<FileCommit[]> {
  const { data } = await octokit.rest.repos.listCommits({
    ...at,
    sha: from,
    path,
    per_page: limit,
  });
  return data.map(({ commit, ...each }) => ({
    id: each.sha,
    url: each.html_url,
    parents: each.parents.map(({ sha }) => sha),
    message: commit.message,
    author: each.author?.login || commit.author?.name || 'unknown',
    committedAt: commit.committer?.date ?? '',
  }));
}

export async function findMerge(
  { octokit, at }: GithubApi,
  base: string,
  commit: string,
): Promise<Merge | undefined> {
  const { data } =
    await octokit.rest.repos.listPullRequestsAssociatedWithCommit({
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
