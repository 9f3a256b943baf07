import { archiveOf } from '../fake/archiveOf';
import {
  beyond,
  difference,
  entriesOf,
  lastCommitOf,
  logOf,
  mergeBase,
  withFiles,
} from '../fake/FakeGit';
import { type Routes, refuse } from '../fake/serve';

type Action = {
  action: string;
  file_path: string;
  content: string;
  encoding?: string;
  last_commit_id?: string;
};

/** The default of the `diff_max_files` setting. */
const MAX_COMPARED_FILES = 1000;
const NO_BRANCH = refuse(404, '404 Branch Not Found');

export const repositoryRoutes: Routes = {
  'GET /projects/{id}/repository/branches/{branch}': ({
    repo,
    params: { branch },
  }) => {
    const commit = repo.branches.get(branch);
    return commit
      ? { status: 200, body: { name: branch, commit: { id: commit.id } } }
      : NO_BRANCH;
  },

  'POST /projects/{id}/repository/branches': ({
    repo,
    body: { branch, ref },
  }) => {
    if (repo.branches.has(branch)) {
      return refuse(400, 'Branch already exists');
    }
    repo.moveBranch(branch, repo.resolve(ref));
    return { status: 201, body: { name: branch } };
  },

  'GET /projects/{id}/repository/tree': ({ repo, query, url }) => {
    const commit = repo.resolve(query.ref);
    const folder = query.path ? `${query.path}/` : '';
    if (!commit?.trees().has(folder)) {
      return refuse(404, '404 Tree Not Found');
    }
    const entries = entriesOf(commit, folder, query.recursive === 'true');
    const start = Number(query.page_token ?? 0);
    const end = start + Math.min(Number(query.per_page ?? 20), 100);
    const next = new URLSearchParams({ ...query, page_token: String(end) });
    const link =
      end < entries.length
        ? `<${url.origin}${url.pathname}?${next}>; rel="next"`
        : '';
    return { status: 200, headers: { link }, body: entries.slice(start, end) };
  },

  'GET /projects/{id}/repository/archive.tar.gz': ({ repo, query, headers }) =>
    ['cors', 'no-cors'].includes(String(headers['sec-fetch-mode']))
      ? refuse(406, '406 Not Acceptable')
      : {
          status: 200,
          body: archiveOf(
            repo.resolve(query.sha)!,
            query.path ? `${query.path}/` : '',
          ),
        },

  'GET /projects/{id}/repository/compare': ({ repo, query }) => {
    const [from, to] = [query.from, query.to].map(ref => repo.resolve(ref));
    if (!from || !to) {
      return refuse(404, '404 Ref Not Found');
    }
    const paths = difference(
      query.straight === 'true' ? from : mergeBase(from, to),
      to,
    );
    const diffs = paths
      .slice(0, MAX_COMPARED_FILES)
      .map(path => ({ old_path: path, new_path: path }));
    return {
      status: 200,
      body: { diffs, compare_timeout: paths.length > diffs.length },
    };
  },

  'GET /projects/{id}/repository/files/{path}': ({
    repo,
    params: { path },
    query,
  }) => {
    const commit = repo.resolve(query.ref);
    const blob = commit?.files.get(path);
    if (!commit || !blob) {
      return refuse(
        404,
        commit ? '404 File Not Found' : '404 Commit Not Found',
      );
    }
    return {
      status: 200,
      body: {
        file_path: path,
        size: blob.bytes.length,
        encoding: 'base64',
        content: blob.bytes.toString('base64'),
        blob_id: blob.id,
        last_commit_id: lastCommitOf(commit, path)?.id,
      },
    };
  },

  'GET /projects/{id}/repository/commits': ({ repo, query }) => ({
    status: 200,
    body: (query.ref_name.includes('..')
      ? beyond(
          repo.resolve(query.ref_name.split('..')[0])!,
          repo.resolve(query.ref_name.split('..')[1])!,
        )
      : logOf(repo.resolve(query.ref_name)!, query.path)
    )
      .slice(0, Number(query.per_page))
      .map(({ id, parents, message, at }) => ({
        id,
        message,
        web_url: `${repo.url}/-/commit/${id}`,
        parent_ids: parents.map(parent => parent.id),
        author_name: 'Test',
        committed_date: at,
      })),
  }),

  'POST /projects/{id}/repository/commits': ({ repo, body }) => {
    const { branch, start_sha: start, commit_message: message, force } = body;
    const actions: Action[] = body.actions;
    if (start && repo.branches.has(branch) && !force) {
      return refuse(400, `A branch called '${branch}' already exists.`);
    }
    if (repo.isInTheWayOf(branch)) {
      return refuse(
        400,
        'Could not update the reference: file directory conflict',
      );
    }
    const parent = repo.resolve(start ?? branch);
    if (!parent) {
      return refuse(
        400,
        'You can only create or edit files when you are on a branch',
      );
    }
    for (const { action, file_path: path, last_commit_id: last } of actions) {
      if (parent.files.has(path) !== (action !== 'create')) {
        return refuse(
          400,
          `A file with this name ${action === 'create' ? 'already exists' : "doesn't exist"}`,
        );
      }
      if (last && last !== lastCommitOf(parent, path)?.id) {
        return refuse(
          400,
          `The file has changed since you started editing it: ${path}`,
        );
      }
    }
    const files = actions.map(({ action, file_path, content, encoding }) => [
      file_path,
      action === 'delete'
        ? null
        : Buffer.from(content, encoding === 'base64' ? 'base64' : 'utf8'),
    ]);
    const commit = repo.addCommit(
      [parent],
      message,
      withFiles(parent.files, Object.fromEntries(files)),
    );
    repo.moveBranch(branch, commit);
    return { status: 201, body: { id: commit.id } };
  },
};
