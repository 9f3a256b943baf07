import { ConflictError } from '@backstage/errors';
import {
  CLUSTERBOOK_CLUSTER,
  type Finding,
  ManifestFile,
  checkKustomizedEdit,
  formatFinding,
  protectionFor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Commit } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { folderEdits } from '../../../flows/edits/folderEdits';
import type { RepositoryIndex } from '../../../indexes/repository/RepositoryIndex';
import type { PlannedImport } from './planImport';
import type { SourceFile } from './rawFilesIn';

type Edit = Commit['files'][number];

/** Changes each cluster's raw document, several of which may share a file. */
function editSources(
  planned: PlannedImport[],
  change: (
    file: ManifestFile,
    source: SourceFile,
    each: PlannedImport,
  ) => Finding | undefined,
): Map<string, Edit> {
  const files = new Map<string, { file: ManifestFile; blob: string }>();
  for (const each of planned) {
    if (each.source) {
      const { path, blob, text } = each.source;
      const file = files.get(path)?.file ?? new ManifestFile(text);
      files.set(path, { file, blob });
      const problem = change(file, each.source, each);
      if (problem) {
        throw new ConflictError(
          `${path} cannot be edited. ${formatFinding(problem)}`,
        );
      }
    }
  }
  return new Map(
    Array.from(files, ([path, { file, blob }]) => [
      path,
      { path, content: file.isEmpty ? undefined : file.text, replaces: blob },
    ]),
  );
}

function selectorOf({ manifest }: SourceFile): { kind: string; name: string } {
  return { kind: CLUSTERBOOK_CLUSTER.kind, name: manifest.metadata.name };
}

export function protectEdits(
  planned: PlannedImport[],
  { tools: { kustomizations } }: RepositoryIndex,
): Edit[] {
  const edits = editSources(
    planned,
    (file, source, { live = source.manifest }) => {
      const { path, manifest } = source;
      const annotations = protectionFor(manifest.metadata.annotations, live);
      const patch = { metadata: { annotations } };
      return (
        checkKustomizedEdit(kustomizations, path, manifest, patch).find(
          ({ severity }) => severity === 'error',
        ) ?? file.edit(selectorOf(source), patch)
      );
    },
  );
  return [...edits.values()];
}

/** In one commit, since a raw file that stayed would be synced over each change that the registration makes. */
export async function adoptEdits(
  planned: PlannedImport[],
  repository: RepositoryIndex,
): Promise<Edit[]> {
  const edits = editSources(planned, (file, source) =>
    file.remove(selectorOf(source)),
  );
  for (const { path, content } of planned.flatMap(
    ({ draft }) => draft?.file ?? [],
  )) {
    const { content: others, replaces } = edits.get(path) ?? {};
    edits.set(path, {
      path,
      content: others
        ? `${others.replace(/\n?$/, '\n')}---\n${content}`
        : content,
      replaces,
    });
  }
  const removed = planned
    .flatMap(({ source }) => source ?? [])
    .map(({ path, manifest }) => ({
      path,
      manifest,
      withFile: edits.get(path)?.content === undefined,
    }));
  return (await folderEdits([...edits.values()], removed, repository)).files;
}
