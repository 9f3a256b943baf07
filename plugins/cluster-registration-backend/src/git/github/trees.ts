import { ServiceUnavailableError } from '@backstage/errors';
import type {
  Commit,
  Folder,
  TreeEntry,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { chunk } from 'lodash';
import type { GithubApi } from './GithubApi';

// GitHub ends a call after ten seconds, so a large tree is built in steps.
const FILES_PER_WRITE = 200;

/** Answers nothing when GitHub cut the listing short. */
async function readTree(
  { octokit, at }: GithubApi,
  folder: Folder,
  recursive: boolean,
): Promise<TreeEntry[] | undefined> {
  const { data } = await octokit.rest.git.getTree({
    ...at,
    tree_sha: folder.tree ?? folder.commit,
    // Any value at all turns it on.
    ...(recursive && { recursive: '1' }),
  });
  return data.truncated
    ? undefined
    : data.tree.map(({ path, type = '', mode = '', sha = '' }) => ({
        path: folder.path + path,
        type,
        mode,
        sha,
      }));
}

export async function listEntries(
  api: GithubApi,
  folder: Folder,
): Promise<TreeEntry[]> {
  const entries = await readTree(api, folder, false);
  if (!entries) {
    throw new ServiceUnavailableError(
      `The folder /${folder.path} of ${api.at.owner}/${api.at.repo} has more entries than GitHub lists. Spread them over subfolders.`,
    );
  }
  return entries;
}

/** Every file, link and submodule under a folder. A tree that is too large for one answer is read by its parts. */
export async function listBlobs(
  api: GithubApi,
  folder: Folder,
): Promise<TreeEntry[]> {
  const whole = await readTree(api, folder, true);
  const entries = whole ?? (await listEntries(api, folder));
  const parts = [entries.filter(({ type }) => type !== 'tree')];
  for (const { path, type, sha } of whole ? [] : entries) {
    if (type === 'tree') {
      parts.push(
        await listBlobs(api, { ...folder, path: `${path}/`, tree: sha }),
      );
    }
  }
  return parts.flat();
}

/** Returns the id of the tree that these files make of `base`. */
export async function writeTree(
  { octokit, at }: GithubApi,
  base: string,
  files: Commit['files'],
): Promise<string> {
  let tree = base;
  for (const batch of chunk(files, FILES_PER_WRITE)) {
    const { data } = await octokit.rest.git.createTree({
      ...at,
      base_tree: tree,
      tree: batch.map(({ path, content }) => ({
        path,
        mode: '100644',
        type: 'blob',
        ...(content === undefined ? { sha: null } : { content }),
      })),
    });
    tree = data.sha;
  }
  return tree;
}
