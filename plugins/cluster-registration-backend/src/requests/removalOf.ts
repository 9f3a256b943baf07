import { ConflictError } from '@backstage/errors';
import {
  type DocumentSelector,
  findKustomization,
  removeFromKustomization,
  removeManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { RepositoryIndex } from '../fleet/RepositoryIndex';
import type { Commit } from '../git/GitHost';
import { readTextFile } from './readTextFiles';
import { refusal } from './refusal';

/** Any kustomization above a file can list it, and one that lists a missing file no longer builds. */
async function unlist(
  path: string,
  repository: RepositoryIndex,
): Promise<Commit['files']> {
  const files: Commit['files'] = [];
  const seen = new Set<string>();
  const next = (): ReturnType<typeof findKustomization> =>
    findKustomization(
      path,
      each => repository.hasFile(each) && !seen.has(each),
    );
  for (let index = next(); index; index = next()) {
    seen.add(index.path);
    const { text, blob } = await readTextFile(repository, index.path);
    const content = removeFromKustomization(text, index.entry);
    if (content === undefined) {
      throw new ConflictError(
        `${index.entry} cannot be taken out of ${index.path}, which is not YAML with a plain list under resources. Ask the platform team to mend that file.`,
      );
    }
    if (content !== text) {
      files.push({ path: index.path, content, replaces: blob });
    }
  }
  return files;
}

/** The edits that take one document out of Git. Its file goes too, if it holds no other. */
export async function removalOf(
  path: string,
  selector: DocumentSelector,
  repository: RepositoryIndex,
): Promise<Commit['files']> {
  const { text, blob } = await readTextFile(repository, path);
  const { text: content, problem } = removeManifest(text, selector);
  if (problem) {
    throw refusal([{ ...problem, file: path }]);
  }
  return content
    ? [{ path, content, replaces: blob }]
    : [
        { path, content: undefined, replaces: blob },
        ...(await unlist(path, repository)),
      ];
}
