import { ConflictError } from '@backstage/errors';
import {
  type Draft,
  addToKustomization,
  findKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { RepositoryIndex } from '../fleet/RepositoryIndex';
import type { Commit } from '../git/GitHost';
import { readTextFile } from './readTextFiles';

/** The manifest, and the kustomization that has to list it if there is one. */
export async function filesFor(
  { file }: Draft,
  repository: RepositoryIndex,
): Promise<Commit['files']> {
  const index = findKustomization(file.path, path => repository.hasFile(path));
  if (!index) {
    return [file];
  }
  const { text, blob } = await readTextFile(repository, index.path);
  const content = addToKustomization(text, index.entry);
  if (content === undefined) {
    throw new ConflictError(
      `${index.entry} cannot be added to ${index.path}, which is not YAML with a plain list under resources. Ask the platform team to mend that file.`,
    );
  }
  return content === text
    ? [file]
    : [file, { path: index.path, content, replaces: blob }];
}
