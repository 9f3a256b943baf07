import { ConflictError } from '@backstage/errors';
import {
  type Draft,
  addToKustomization,
  findKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { RepositoryIndex } from '../fleet/RepositoryIndex';
import type { Commit } from '../git/GitHost';

/** The manifest, and the kustomization that has to list it if there is one. */
export async function filesFor(
  { file }: Draft,
  repository: RepositoryIndex,
): Promise<Commit['files']> {
  const index = findKustomization(file.path, path => repository.hasFile(path));
  const { headCommit, host } = repository;
  if (!index || !headCommit) {
    return [file];
  }
  const current = (await host.readFiles(headCommit, [index.path])).get(
    index.path,
  );
  const text = current && Buffer.from(current.bytes).toString();
  // Any byte that is not UTF-8 would be altered on its way back.
  const intact =
    current && text !== undefined && Buffer.from(text).equals(current.bytes);
  const content = intact ? addToKustomization(text, index.entry) : undefined;
  if (content === undefined) {
    throw new ConflictError(
      `${index.entry} cannot be added to ${index.path}, which is not UTF-8 YAML with a plain list under resources. Ask the platform team to mend that file.`,
    );
  }
  return content === text
    ? [file]
    : [file, { path: index.path, content, replaces: current?.blob }];
}
