import type {
  Folder,
  GitRepository,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

/** Walks down from the root, because a 404 does not tell a missing folder from a hidden repository. */
export async function findFolder(
  repository: GitRepository,
  commit: string,
  path: string,
): Promise<Folder | undefined> {
  let folder: Folder = { commit, path: '' };
  for (const name of path.split('/').filter(Boolean)) {
    const child = folder.path + name;
    const entries = await repository.readTree(folder, false);
    const tree = entries.find(entry => entry.path === child)?.sha;
    if (!tree) {
      return undefined;
    }
    folder = { commit, path: `${child}/`, tree };
  }
  return folder;
}
