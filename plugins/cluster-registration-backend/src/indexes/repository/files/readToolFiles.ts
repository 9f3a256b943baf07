import {
  Kustomizations,
  isKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  GitFile,
  GitRepository,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { TargetConfig } from '../../../config/readTargets';
import { listFilesBeside } from '../../../git/folder/listFiles';
import { readFiles } from '../../../git/readFiles';

/** The kustomizations and charts of a whole repository, and the files that they load for one target. */
export type ToolFiles = {
  /** Kept, as each request edits one and a large one is slow to fetch. One that is named and does not exist is undefined. */
  files: ReadonlyMap<string, GitFile | undefined>;
  kustomizations: Kustomizations;
  /** Those that only look like manifests, as no kustomization lists them as resources. */
  patches: ReadonlySet<string>;
};

export const NO_TOOL_FILES: ToolFiles = {
  files: new Map(),
  kustomizations: new Kustomizations(new Map()),
  patches: new Set(),
};

type FolderRead = {
  commit: string;
  /** Every path that may differ from `earlier`. Absent if that is not known. */
  changed?: string[];
  /** What has been read of the target's folder: at least the changed kustomizations. */
  inFolder: Map<string, GitFile>;
};

const isToolFile = (path: string): boolean =>
  isKustomization(path) || /(?:^|\/)Chart\.yaml$/.test(path);

/** An overlay anywhere in the repository can patch what is in the target's folder. */
export async function readToolFiles(
  repository: GitRepository,
  { folder, importFolders }: TargetConfig,
  { commit, changed, inFolder }: FolderRead,
  earlier: ToolFiles,
): Promise<ToolFiles> {
  let due = changed?.filter(
    path => isToolFile(path) || earlier.files.has(path),
  );
  if (due?.length === 0) {
    return earlier;
  }
  due ??= [
    ...inFolder.keys(),
    ...(await listFilesBeside(repository, commit, folder)).map(
      ({ path }) => path,
    ),
  ].filter(isToolFile);

  const files = new Map(changed ? earlier.files : []);
  let { kustomizations } = earlier;
  let loaded: string[];
  // A transformer's file can name further files.
  do {
    const others = due.filter(path => !inFolder.has(path));
    const read = others.length
      ? await readFiles(repository, commit, others, 'empty')
      : undefined;
    for (const path of due) {
      files.set(path, inFolder.get(path) ?? read?.get(path));
    }
    const texts = new Map<string, string>();
    for (const [path, file] of files) {
      if (file && !file.opaque) {
        const kept =
          file === earlier.files.get(path) &&
          earlier.kustomizations.texts.get(path);
        texts.set(path, kept || Buffer.from(file.bytes).toString());
      }
    }
    kustomizations = new Kustomizations(texts, kustomizations);
    loaded = [...kustomizations.loadedFor(importFolders).keys()];
    due = loaded.filter(
      path => !files.has(path) && !/^(?:\.\.)?(?:\/|$)/.test(path),
    );
  } while (due.length > 0);

  return {
    files,
    kustomizations,
    patches: new Set(
      loaded.filter(path => kustomizations.listing(path).length === 0),
    ),
  };
}
