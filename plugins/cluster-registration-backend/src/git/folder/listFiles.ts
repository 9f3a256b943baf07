import { folderOf } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  Folder,
  GitRepository,
  TreeEntry,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { partition } from 'lodash';
import { findFolder } from './findFolder';

// Past this one listing of everything is cheaper than one for each folder.
const MAX_TREE_READS = 10;

/** Every file, link and submodule under a folder. */
export async function listFiles(
  repository: GitRepository,
  commit: string,
  path: string,
): Promise<TreeEntry[]> {
  const folder = await findFolder(repository, commit, path);
  const entries = folder ? await repository.readTree(folder, true) : [];
  return entries.filter(({ type }) => type !== 'tree');
}

/** Every file outside a folder, and perhaps those inside it. */
export async function listFilesBeside(
  repository: GitRepository,
  commit: string,
  path: string,
): Promise<TreeEntry[]> {
  const beside: TreeEntry[] = [];
  let folder: Folder | undefined = { commit, path: '' };
  while (folder && folder.path !== path) {
    const entries: TreeEntry[] = await repository.readTree(folder, false);
    const next: TreeEntry | undefined = entries.find(entry =>
      path.startsWith(`${entry.path}/`),
    );
    beside.push(...entries.filter(entry => entry !== next));
    folder =
      next?.type === 'tree'
        ? { commit, path: `${next.path}/`, tree: next.sha }
        : undefined;
  }
  const [trees, files] = partition(beside, { type: 'tree' });
  if (trees.length > MAX_TREE_READS) {
    return listFiles(repository, commit, '');
  }
  const nested = await Promise.all(
    trees.map(({ path: each, sha }) =>
      repository.readTree({ commit, path: `${each}/`, tree: sha }, true),
    ),
  );
  return [...files, ...nested.flat().filter(({ type }) => type !== 'tree')];
}

/** For the hosts whose answer on a file does not say whether it is a link. */
export async function entryAt(
  repository: GitRepository,
  commit: string,
  path: string,
): Promise<TreeEntry | undefined> {
  const folder = await findFolder(repository, commit, folderOf(path));
  const entries = folder && (await repository.readTree(folder, false));
  return entries?.find(entry => entry.path === path);
}
