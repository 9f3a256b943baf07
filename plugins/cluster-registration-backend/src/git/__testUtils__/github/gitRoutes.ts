import { posix } from 'node:path';
import { MODES, treeIds } from '../../folder/objectIds';
import {
  type FakeCommit,
  SUBMODULE,
  type Snapshot,
  beyond,
  difference,
  entriesOf,
  history,
  logOf,
  mergeBase,
  withFiles,
} from '../fake/FakeGit';
import type { FakeRepository } from '../fake/FakeRepository';
import { type FakeReply, type Routes, refuse } from '../fake/serve';

/** GitHub's is 100,000. This one can be reached in a test. */
const MAX_RECURSIVE_ENTRIES = 1000;
const MAX_COMPARED_FILES = 300;
const MAX_INLINE_BYTES = 1024 * 1024;
const NOT_FOUND = refuse(404, 'Not Found');

const writtenTrees = new Map<string, Snapshot>();

function findTree(
  repo: FakeRepository,
  id: string,
): { commit: FakeCommit; folder: string } | undefined {
  for (const commit of [...repo.commits.values()].reverse()) {
    const folder =
      commit.id === id
        ? ''
        : [...commit.trees()].find(([, tree]) => tree === id)?.[0];
    if (folder !== undefined) {
      return { commit, folder };
    }
  }
  return undefined;
}

function refReply(status: number, ref: string, { id }: FakeCommit): FakeReply {
  return {
    status,
    body: { ref: `refs/${ref}`, object: { type: 'commit', sha: id } },
  };
}

function commitReply(
  status: number,
  { id, message, trees }: FakeCommit,
): FakeReply {
  return { status, body: { sha: id, message, tree: { sha: trees().get('') } } };
}

const branchOf = (ref: string): string => ref.replace(/^(refs\/)?heads\//, '');

function commitJson(
  url: string,
  { id, parents, message, at }: FakeCommit,
): object {
  return {
    sha: id,
    html_url: `${url}/commit/${id}`,
    parents: parents.map(parent => ({ sha: parent.id })),
    commit: {
      message: message.trim(),
      author: { name: 'Test' },
      committer: { date: at },
    },
  };
}

export const gitRoutes: Routes = {
  'GET /repos/{owner}/{repo}': () => ({
    status: 200,
    body: { default_branch: 'main' },
  }),

  'GET /repos/{owner}/{repo}/git/ref/{ref}': ({ repo, params }) => {
    const commit = repo.branches.get(branchOf(params.ref));
    return commit ? refReply(200, params.ref, commit) : NOT_FOUND;
  },

  'POST /repos/{owner}/{repo}/git/refs': ({ repo, body }) => {
    if (repo.branches.has(branchOf(body.ref))) {
      return refuse(422, 'Reference already exists');
    }
    if (repo.isInTheWayOf(branchOf(body.ref))) {
      return refuse(422, 'Reference update failed');
    }
    const commit = repo.commits.get(body.sha)!;
    repo.moveBranch(branchOf(body.ref), commit);
    return refReply(201, `heads/${branchOf(body.ref)}`, commit);
  },

  'PATCH /repos/{owner}/{repo}/git/refs/{ref}': ({ repo, params, body }) => {
    const commit = repo.commits.get(body.sha)!;
    if (
      !body.force &&
      !history(commit).includes(repo.branches.get(branchOf(params.ref))!)
    ) {
      return refuse(422, 'Update is not a fast forward');
    }
    repo.moveBranch(branchOf(params.ref), commit);
    return refReply(200, params.ref, commit);
  },

  'GET /repos/{owner}/{repo}/git/trees/{tree_sha}': ({
    repo,
    params,
    query,
  }) => {
    const found = findTree(repo, params.tree_sha);
    if (!found) {
      return NOT_FOUND;
    }
    const { commit, folder } = found;
    const recursive = 'recursive' in query;
    const entries = entriesOf(commit, folder, recursive);
    const listed = recursive
      ? entries.slice(0, MAX_RECURSIVE_ENTRIES)
      : entries;
    const tree = listed.map(({ path, type, mode, id }) => ({
      path: path.slice(folder.length),
      type,
      mode,
      sha: id,
    }));
    return {
      status: 200,
      body: {
        sha: params.tree_sha,
        tree,
        truncated: listed.length < entries.length,
      },
    };
  },

  'POST /repos/{owner}/{repo}/git/trees': ({ repo, body }) => {
    const base =
      writtenTrees.get(body.base_tree) ??
      findTree(repo, body.base_tree)?.commit.files ??
      new Map();
    const entries: { path: string; content?: string }[] = body.tree;
    const files = withFiles(
      base,
      Object.fromEntries(
        entries.map(({ path, content }) => [path, content ?? null]),
      ),
    );
    const sha = treeIds(files).get('')!;
    writtenTrees.set(sha, files);
    return { status: 201, body: { sha } };
  },

  'GET /repos/{owner}/{repo}/git/commits/{commit_sha}': ({ repo, params }) => {
    const commit = repo.commits.get(params.commit_sha);
    return commit ? commitReply(200, commit) : NOT_FOUND;
  },

  'POST /repos/{owner}/{repo}/git/commits': ({ repo, body }) => {
    const parents = body.parents.map((id: string) => repo.commits.get(id));
    return commitReply(
      201,
      repo.addCommit(parents, body.message, writtenTrees.get(body.tree)!),
    );
  },

  'GET /repos/{owner}/{repo}/git/blobs/{file_sha}': ({ repo, params }) => {
    const blobs = [...repo.commits.values()].flatMap(({ files }) => [
      ...files.values(),
    ]);
    const blob = blobs.find(({ id }) => id === params.file_sha);
    return blob
      ? {
          status: 200,
          body: {
            sha: blob.id,
            encoding: 'base64',
            content: blob.bytes.toString('base64'),
          },
        }
      : NOT_FOUND;
  },

  'GET /repos/{owner}/{repo}/contents/{path}': ({
    repo,
    params: { path },
    query,
    headers,
  }) => {
    const files = repo.resolve(query.ref)?.files;
    const own = files?.get(path);
    if (!own) {
      return NOT_FOUND;
    }
    const about = { path, sha: own.id, size: own.bytes.length };
    if (own.mode === SUBMODULE) {
      return { status: 200, body: { ...about, type: 'submodule' } };
    }
    const target = own.mode === MODES.link ? own.bytes.toString() : undefined;
    const blob = target
      ? files?.get(posix.join(posix.dirname(path), target))
      : own;
    if (blob?.mode !== MODES.file) {
      return { status: 200, body: { ...about, type: 'symlink' } };
    }
    const size = blob.bytes.length;
    const inline = size <= MAX_INLINE_BYTES;
    if (!inline && !headers.accept?.includes('.object')) {
      return refuse(403, 'This API returns blobs up to 1 MB in size.');
    }
    const content = inline
      ? blob.bytes.toString('base64').replace(/.{60}/g, '$&\n')
      : '';
    return {
      status: 200,
      body: {
        type: 'file',
        path,
        sha: own.id,
        size,
        content,
        encoding: inline ? 'base64' : 'none',
      },
    };
  },

  'GET /repos/{owner}/{repo}/commits': ({ repo, query }) => ({
    status: 200,
    body: logOf(repo.resolve(query.sha)!, query.path)
      .slice(0, Number(query.per_page))
      .map(commit => commitJson(repo.url, commit)),
  }),

  'GET /repos/{owner}/{repo}/compare/{basehead}': ({ repo, params }) => {
    const [from, to] = params.basehead
      .split('...')
      .map(ref => repo.resolve(ref));
    if (!from || !to) {
      return NOT_FOUND;
    }
    const ancestor = mergeBase(from, to);
    if (!ancestor) {
      return refuse(404, `No common ancestor between ${from.id} and ${to.id}.`);
    }
    const commits = beyond(from, to)
      .slice(0, 250)
      .reverse()
      .map(commit => commitJson(repo.url, commit));
    const files = difference(ancestor, to)
      .slice(0, MAX_COMPARED_FILES)
      .map(filename => ({ filename }));
    return {
      status: 200,
      body: { merge_base_commit: { sha: ancestor.id }, commits, files },
    };
  },

  'GET /repos/{owner}/{repo}/tarball/{ref}': ({ params, url }) => ({
    status: 302,
    headers: {
      location: `${url.origin}/codeload/${params.repo}/${params.ref}`,
    },
  }),
};
