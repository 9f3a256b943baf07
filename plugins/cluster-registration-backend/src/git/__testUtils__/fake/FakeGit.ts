import { randomBytes } from 'node:crypto';
import { once } from 'lodash';
import { MODES, startObject, treeIds } from '../../folder/objectIds';
import type { Files } from '../TestHost';

type Blob = { id: string; mode: string; bytes: Buffer };
export type Snapshot = Map<string, Blob>;
export type Entry = {
  path: string;
  type: 'blob' | 'tree' | 'commit';
  mode: string;
  id: string;
};

export type FakeCommit = {
  id: string;
  parents: FakeCommit[];
  message: string;
  at: string;
  files: Snapshot;
  /** Tree ids by folder. */
  trees(): Map<string, string>;
};

export const SUBMODULE = '160000';

function toBlob(content: NonNullable<Files[string]>): Blob {
  if (typeof content === 'string' || Buffer.isBuffer(content)) {
    const bytes = Buffer.from(content);
    const id = startObject('blob', bytes.length, '')
      .update(bytes)
      .digest('hex');
    return { id, mode: MODES.file, bytes };
  }
  return 'link' in content
    ? { ...toBlob(content.link), mode: MODES.link }
    : { id: content.submodule, mode: SUBMODULE, bytes: Buffer.alloc(0) };
}

export function withFiles(snapshot: Snapshot, files: Files): Snapshot {
  const result = new Map(snapshot);
  for (const [path, content] of Object.entries(files)) {
    if (content === null) {
      result.delete(path);
    } else {
      result.set(path, toBlob(content));
    }
  }
  return result;
}

/** Without `from`, every file differs. */
export function difference(
  from: FakeCommit | undefined,
  to: FakeCommit,
): string[] {
  const paths = new Set([...(from?.files.keys() ?? []), ...to.files.keys()]);
  return [...paths]
    .filter(path => from?.files.get(path)?.id !== to.files.get(path)?.id)
    .sort();
}

/** The commit and its ancestors, nearest first. */
export function history(commit: FakeCommit): FakeCommit[] {
  const seen = new Set([commit]);
  seen.forEach(({ parents }) => parents.forEach(parent => seen.add(parent)));
  return [...seen];
}

/** As `git log base..head`. */
export function beyond(base: FakeCommit, head: FakeCommit): FakeCommit[] {
  const had = new Set(history(base));
  return history(head).filter(commit => !had.has(commit));
}

export function mergeBase(
  a: FakeCommit,
  b: FakeCommit,
): FakeCommit | undefined {
  const ancestors = new Set(history(a));
  return history(b).find(commit => ancestors.has(commit));
}

export function lastCommitOf(
  commit: FakeCommit,
  path: string,
): FakeCommit | undefined {
  const id = commit.files.get(path)?.id;
  const same = commit.parents.find(parent => parent.files.get(path)?.id === id);
  if (same) {
    return lastCommitOf(same, path);
  }
  return id || commit.parents.length ? commit : undefined;
}

/** The commits that changed a file, the newest first, as Git simplifies them. */
export function logOf(commit: FakeCommit, path?: string): FakeCommit[] {
  if (!path) {
    return history(commit);
  }
  const log = new Set([lastCommitOf(commit, path)]);
  log.forEach(each =>
    each?.parents.forEach(parent => log.add(lastCommitOf(parent, path))),
  );
  return [...log].filter(each => each !== undefined);
}

export function entriesOf(
  commit: FakeCommit,
  folder: string,
  recursive: boolean,
): Entry[] {
  const entries: Entry[] = [
    ...Array.from(commit.trees(), ([path, id]): Entry => ({
      path: path.slice(0, -1),
      type: 'tree',
      mode: '040000',
      id,
    })),
    ...Array.from(commit.files, ([path, { id, mode }]): Entry => ({
      path,
      type: mode === SUBMODULE ? 'commit' : 'blob',
      mode,
      id,
    })),
  ];
  return entries.filter(
    ({ path }) =>
      path &&
      path.startsWith(folder) &&
      (recursive || !path.includes('/', folder.length)),
  );
}

/** Commits and branches in memory. Blobs and trees have Git's ids. */
export class FakeGit {
  readonly commits = new Map<string, FakeCommit>();
  readonly branches = new Map<string, FakeCommit>();

  addCommit(
    parents: FakeCommit[],
    message: string,
    files: Snapshot,
  ): FakeCommit {
    const id = randomBytes(20).toString('hex');
    const commit = {
      id,
      parents,
      message,
      at: new Date().toISOString(),
      files,
      trees: once(() => treeIds(files)),
    };
    this.commits.set(id, commit);
    return commit;
  }

  /** Git cannot have both `a` and `a/b`. */
  isInTheWayOf(branch: string): boolean {
    return [...this.branches.keys()].some(
      other => branch.startsWith(`${other}/`) || other.startsWith(`${branch}/`),
    );
  }

  resolve(ref: string): FakeCommit | undefined {
    return this.branches.get(ref) ?? this.commits.get(ref);
  }
}
