import { folderOf } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  GitFile,
  GitRepository,
  Oversized,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { oversizedFile } from './files';
import { readFolder } from './folder/readFolder';

// Past this the archive is cheaper than a call for each file.
export const MAX_SINGLE_READS = 100;

function folderAround(paths: string[]): string {
  let folder = folderOf(paths[0]);
  for (const path of paths) {
    while (!path.startsWith(folder)) {
      folder = folder.replace(/[^/]*\/$/, '');
    }
  }
  return folder;
}

/** Leaves out the paths that do not exist. Many files take no more calls than a few. */
export async function readFiles(
  repository: GitRepository,
  commit: string,
  paths: string[],
  oversized: Oversized = 'throw',
): Promise<Map<string, GitFile>> {
  if (paths.length <= MAX_SINGLE_READS) {
    return repository.fetchFiles(commit, paths, oversized);
  }
  const wanted = new Set(paths);
  const files = await readFolder(
    repository,
    commit,
    folderAround(paths),
    path => wanted.has(path),
  );
  for (const [path, { blob, opaque }] of files) {
    if (opaque === 'oversized') {
      files.set(path, oversizedFile(repository.url, { path, blob }, oversized));
    }
  }
  return files;
}
