import {
  type Manifest,
  type Removed,
  withWildcards,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';

/** The folder around a file that is named after its resource, unless it is its namespace's or one that the target reads. */
export function ownFolderOf(
  { path, manifest }: Removed,
  { target, profiles }: Pick<RepositoryIndex, 'target' | 'profiles'>,
): string | undefined {
  const { name } = (manifest as Manifest).metadata;
  const names = [name, ...profiles.map(({ id }) => `${name}.${id}`)];
  const folders = path.split('/').slice(0, -1);
  const template = withWildcards(target.pathTemplate).split('/');
  const depth = folders.findLastIndex((folder, at) => {
    // A team or a site may bear the name of one of its clusters.
    const part =
      path.startsWith(target.folder) && at < template.length - 1
        ? template[at]
        : '{name}';
    return (
      part.includes('{name}') &&
      names.some(each => [each, part.replace('{name}', each)].includes(folder))
    );
  });
  const own = `${folders.slice(0, depth + 1).join('/')}/`;
  return depth < 0 || target.importFolders.some(root => root.startsWith(own))
    ? undefined
    : own;
}
