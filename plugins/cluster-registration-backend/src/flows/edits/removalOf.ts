import {
  type Finding,
  type MergedFile,
  removeManifest,
  selectorOf,
  sourceOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Commit } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { RepositoryIndex } from '../../registry/repository/RepositoryIndex';
import { refusal } from '../refusal';
import { folderEdits } from './folderEdits';
import { readTextFile } from './readTextFiles';

/** The edits that take one document out of Git. Its file goes too, if it holds no other. */
export async function removalOf(
  file: MergedFile,
  hasNamesake: boolean,
  repository: RepositoryIndex,
): Promise<{ files: Commit['files']; findings: Finding[] }> {
  const { path } = file;
  const { text, blob } = await readTextFile(repository, path);
  const { text: content, problem } = removeManifest(text, selectorOf(file));
  if (problem && repository.tools.kustomizations.isInChart(path)) {
    const message = `${path} is a Helm template, which the portal cannot edit.`;
    throw refusal([
      { ...problem, message, hint: 'Remove the resource by hand.' },
    ]);
  }
  if (problem) {
    throw refusal([{ ...problem, file: path }]);
  }
  return folderEdits(
    [{ path, content: content || undefined, replaces: blob }],
    [{ path, manifest: sourceOf(file), withFile: !content, hasNamesake }],
    repository,
  );
}
