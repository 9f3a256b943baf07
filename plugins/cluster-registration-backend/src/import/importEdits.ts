import { ConflictError } from '@backstage/errors';
import {
  CLUSTERBOOK_CLUSTER,
  type Finding,
  ManifestFile,
  addToKustomization,
  findKustomization,
  formatFinding,
  protectionFor,
  removeFromKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { RepositoryIndex } from '../fleet/RepositoryIndex';
import type { Commit } from '../git/GitHost';
import { readTextFiles } from '../requests/readTextFiles';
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

/** Every place where a kustomization could list a file. */
function kustomizationsAbove(path: string): string[] {
  const candidates: string[] = [];
  findKustomization(path, candidate => {
    candidates.push(candidate);
    return false;
  });
  return candidates;
}

async function editKustomizations(
  edits: Edit[],
  repository: RepositoryIndex,
): Promise<Edit[]> {
  const removed = edits.filter(({ content }) => content === undefined);
  const added = edits.flatMap(({ path, replaces }) =>
    replaces
      ? []
      : (findKustomization(path, each => repository.hasFile(each)) ?? []),
  );
  const found = await readTextFiles(repository, [
    ...removed.flatMap(({ path }) => kustomizationsAbove(path)),
    ...added.map(({ path }) => path),
  ]);
  return [...found].flatMap(([path, { blob, text }]) => {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    let content = text;
    for (const file of removed.filter(each => each.path.startsWith(folder))) {
      content &&= removeFromKustomization(
        content,
        file.path.slice(folder.length),
      );
    }
    for (const { entry } of added.filter(each => each.path === path)) {
      content =
        content === undefined ? undefined : addToKustomization(content, entry);
    }
    if (content === undefined) {
      throw new ConflictError(
        `${path} cannot be edited, as it is not UTF-8 YAML with a plain list under resources. Mend that file first.`,
      );
    }
    return content === text ? [] : [{ path, content, replaces: blob }];
  });
}

export function protectEdits(planned: PlannedImport[]): Edit[] {
  const edits = editSources(
    planned,
    (file, source, { live = source.manifest }) =>
      file.edit(selectorOf(source), {
        metadata: {
          annotations: protectionFor(
            source.manifest.metadata.annotations,
            live,
          ),
        },
      }),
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
  const files = [...edits.values()];
  return [...files, ...(await editKustomizations(files, repository))];
}
