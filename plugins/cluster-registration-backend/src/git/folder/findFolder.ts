import type { Folder, GitHost } from '../GitHost';

/** Walks down from the root, because a 404 does not tell a missing folder from a hidden repository. */
export async function findFolder(
  host: Pick<GitHost, 'listChildren'>,
  commit: string,
  path: string,
): Promise<Folder | undefined> {
  let folder: Folder = { commit, path: '' };
  for (const name of path.split('/').filter(Boolean)) {
    const tree = (await host.listChildren(folder)).get(folder.path + name);
    if (!tree) {
      return undefined;
    }
    folder = { commit, path: `${folder.path}${name}/`, tree };
  }
  return folder;
}
