import { intersection, union, uniq } from 'lodash';
import { readEach } from '../files';
import type { GiteaApi } from './GiteaApi';
import { retypedIn } from './retypedIn';

type ComparedCommit = {
  sha: string;
  parents: { sha: string }[];
  /** Against the first parent. A rename is a removal and an addition. */
  files: { filename: string }[] | null;
  /** In lines. */
  stats?: { additions: number; deletions: number } | null;
};

/** Gitea compares by listing the commits that `to` has and `from` lacks. */
export async function commitsBetween(
  api: GiteaApi,
  from: string,
  to: string,
): Promise<ComparedCommit[]> {
  const { commits } = await api.get<{ commits: ComparedCommit[] | null }>(
    `/compare/${from}...${to}?verification=false`,
  );
  return commits ?? [];
}

export function pathsIn(commits: ComparedCommit[]): string[] {
  return uniq(
    commits.flatMap(({ files }) => (files ?? []).map(file => file.filename)),
  );
}

/**
 * Gitea's lists leave out a file that became a link or a submodule, and the
 * reverse. Only a diff has those, and only one that both adds and removes lines, or neither.
 */
export async function allPathsIn(
  api: GiteaApi,
  commits: ComparedCommit[],
): Promise<string[]> {
  const suspects = commits.filter(
    ({ stats }) => !stats?.additions === !stats?.deletions,
  );
  const retyped = await readEach(
    suspects.map(({ sha }) => sha),
    sha => retypedIn(api, sha),
  );
  return union(pathsIn(commits), ...retyped.values());
}

/** What `to` changed since it parted from `from`. Nothing if it has no commit of its own, or they never met. */
export async function pathsChangedSince(
  api: GiteaApi,
  from: string,
  to: string,
  folder = '',
): Promise<string[] | undefined> {
  const commits = await commitsBetween(api, from, to);
  if (commits.length === 0) {
    return undefined;
  }
  // A merge would count what it brought in from the other side.
  const own = commits.filter(({ parents }) => parents.length < 2);
  const listed = pathsIn(own);
  return listed.length && !listed.some(path => path.startsWith(folder))
    ? listed
    : allPathsIn(api, own);
}

/**
 * The last commit that two branches have in common, given the commits that only one of them has.
 * A pull request's own `merge_base` is as old as Gitea's last check of it.
 */
export async function mergeBaseOf(
  api: GiteaApi,
  ...sides: ComparedCommit[][]
): Promise<string | undefined> {
  const [first, ...others] = intersection(
    ...sides.map(commits =>
      commits.flatMap(({ parents }) => parents.map(({ sha }) => sha)),
    ),
  );
  let latest: string | undefined = first;
  for (const other of others) {
    if ((await commitsBetween(api, latest, other)).length) {
      latest = other;
    }
  }
  return latest;
}

/** The commits on the line of first parents. Nothing if that line does not lead back to `from`. */
export function firstParentLine(
  commits: ComparedCommit[],
  from: string,
  to: string,
): ComparedCommit[] | undefined {
  const bySha = new Map(commits.map(commit => [commit.sha, commit]));
  const line: ComparedCommit[] = [];
  for (let sha = to; sha !== from;) {
    const commit = bySha.get(sha);
    if (!commit?.parents.length) {
      return undefined;
    }
    line.push(commit);
    sha = commit.parents[0].sha;
  }
  return line;
}
