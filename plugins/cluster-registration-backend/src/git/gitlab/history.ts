import type { FileCommit, Merge } from '../GitHost';
import type { GitlabApi } from './GitlabApi';

export async function fileHistory(
  { commits, project }: GitlabApi,
  from: string,
  path: string,
  limit: number,
): Promise<FileCommit[]> {
  const found = await commits.all(project, {
    refName: from,
    path,
    perPage: limit,
    page: 1,
  });
  return found.map(commit => ({
    id: commit.id,
    url: commit.web_url,
    parents: commit.parent_ids ?? [],
    message: commit.message,
    author: commit.author_name,
    committedAt: commit.committed_date ?? commit.created_at,
  }));
}

export async function findMerge(
  { commits, project }: GitlabApi,
  base: string,
  commit: string,
): Promise<Merge | undefined> {
  const requests = await commits.allMergeRequests(project, commit);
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
