import { posix } from 'node:path';

/** Leaves out the host, as Argo CD often reaches it by another name. */
export function repositoryKey(url: string): string {
  return url
    .replace(/^\w+:\/\/[^/]*\/|^[^/:]*:/, '')
    .replace(/(\.git)?\/*(\?.*)?$/, '')
    .toLowerCase();
}

/**
 * Names a folder of a repository at a branch.
 *
 * @param recursive - whether the folders below are meant too
 */
export function folderKey(
  repository: string,
  branch: string,
  path: string,
  recursive: boolean,
): string {
  const ref = branch.replace(/^refs\/heads\//, '');
  return `${repositoryKey(repository)} ${ref} ${posix.join('/', path, recursive ? '**' : '*')}`;
}
