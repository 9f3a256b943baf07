import {
  type FileFault,
  isKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { isEqual, sortBy } from 'lodash';
import { readFolder } from '../../git/folder/readFolder';
import { MAX_SINGLE_READS, readFiles } from '../../git/readFiles';
import { inTurns } from '../../inTurns';
import { nameKey } from '../nameKey';
import { applyTools } from './files/applyTools';
import { OPAQUE_FAULTS, kustomizationFault } from './files/faults';
import {
  type FileContent,
  type FoundManifest,
  manifestsIn,
} from './files/manifestsIn';
import {
  NO_TOOL_FILES,
  type ToolFiles,
  readToolFiles,
} from './files/readToolFiles';
import type { RepositoryContext } from './files/RepositoryContext';
import { traceFile } from './files/traceFile';
import { isIndexed, isParsed } from './paths';

type IndexedFile = FileContent &
  Pick<GitFile, 'blob' | 'opaque'> & {
    /** What the text says, if the tools make something else of it. */
    written?: FileContent;
  };

export type FaultyFile = Pick<IndexedFile, 'manifests' | 'opaque'> & {
  path: string;
  fault: FileFault;
};

/** The files that differ at a commit. A deleted one is undefined. */
type BaseUpdate = {
  commit: string;
  files: Map<string, IndexedFile | undefined>;
  tools: ToolFiles;
  /** Whether the tools now make something else of a file that has not changed, or of the first that were read. */
  toolsMatter?: boolean;
};

// Each takes a few calls. The others are known by their text and path alone.
const MAX_TRACED = 20;

/** The files of a target's base branch. Reading and applying are apart, so a failed read changes nothing. */
export class BaseBranch {
  commit: string | undefined;
  /** Makes the next read take in every file, as it must when a kind is added. */
  parseAgain = false;
  tools: ToolFiles = NO_TOOL_FILES;
  /** The files that cannot be read, by path. */
  readonly unreadable = new Map<string, FaultyFile>();
  private readonly files = new Map<string, IndexedFile>();
  private readonly pathsByName = new Map<string, Set<string>>();

  constructor(private readonly context: RepositoryContext) {}

  /** Knows the YAML, JSON and kustomization files under the target's folder. */
  has(path: string): boolean {
    return this.files.has(path);
  }

  blobOf(path: string): string | undefined {
    return this.files.get(path)?.blob;
  }

  /** Stops at the limit, as a folder may hold the whole fleet. */
  filesIn(folder: string, limit: number): string[] {
    const found: string[] = [];
    for (const path of this.files.keys()) {
      if (path.startsWith(folder) && found.push(path) >= limit) {
        break;
      }
    }
    return found;
  }

  /** In the order of their paths, so that all replicas agree on a name that is there twice. */
  named(key: string): (FoundManifest & { path: string })[] {
    return [...(this.pathsByName.get(key) ?? [])]
      .sort()
      .flatMap(path =>
        (this.files.get(path)?.manifests ?? [])
          .filter(({ ref }) => nameKey(ref) === key)
          .map(found => ({ ...found, path })),
      );
  }

  /** Answers nothing for the commit that it has. */
  async read(commit: string): Promise<BaseUpdate | undefined> {
    const since = this.parseAgain ? undefined : this.commit;
    if (commit === since) {
      return undefined;
    }

    const { host, target } = this.context;
    const indexed = (path: string): boolean => isIndexed(path, target);
    const changed = since
      ? await host.repository.changedBetween(since, commit)
      : undefined;
    const due = changed?.filter(indexed);
    const few = due && due.length <= MAX_SINGLE_READS ? due : undefined;
    const inFolder = few
      ? await readFiles(host.repository, commit, few, 'empty')
      : await readFolder(host.repository, commit, target.folder, indexed);
    const [files, tools] = await Promise.all([
      this.parse(
        commit,
        few ?? new Set([...this.files.keys(), ...inFolder.keys()]),
        inFolder,
      ),
      readToolFiles(
        host.repository,
        target,
        { commit, changed, inFolder },
        this.tools,
      ),
    ]);
    return this.transform({ commit, files, tools });
  }

  /** Returns the names that it touched. */
  apply({ commit, files, tools }: BaseUpdate): string[] {
    const touched: string[] = [];
    for (const [path, file] of files) {
      for (const { ref } of this.files.get(path)?.manifests ?? []) {
        const key = nameKey(ref);
        const paths = this.pathsByName.get(key);
        paths?.delete(path);
        if (!paths?.size) {
          this.pathsByName.delete(key);
        }
        touched.push(key);
      }
      for (const { ref } of file?.manifests ?? []) {
        const key = nameKey(ref);
        this.pathsByName.set(
          key,
          (this.pathsByName.get(key) ?? new Set<string>()).add(path),
        );
        touched.push(key);
      }
      if (file) {
        this.files.set(path, file);
      } else {
        this.files.delete(path);
      }
      if (file?.fault) {
        const { fault, manifests, opaque } = file;
        this.unreadable.set(path, { path, fault, manifests, opaque });
      } else {
        this.unreadable.delete(path);
      }
    }
    this.commit = commit;
    this.tools = tools;
    this.parseAgain = false;
    return touched;
  }

  private async parse(
    commit: string,
    paths: Iterable<string>,
    read: Map<string, GitFile>,
  ): Promise<BaseUpdate['files']> {
    const files: BaseUpdate['files'] = new Map();
    await inTurns(paths, path => {
      const [file, known] = [read.get(path), this.files.get(path)];
      if (
        !this.parseAgain &&
        file?.blob === known?.blob &&
        file?.opaque === known?.opaque
      ) {
        return;
      }
      files.set(
        path,
        file && {
          blob: file.blob,
          opaque: file.opaque,
          ...this.contentOf(path, file),
        },
      );
    });
    await this.trace({ commit, files }, read);
    return files;
  }

  /** Puts the files that changed through the tools, and those for which the tools changed. */
  private async transform(update: BaseUpdate): Promise<BaseUpdate> {
    const { files, tools } = update;
    const affected =
      tools === this.tools
        ? []
        : tools.kustomizations.changedSince(this.tools.kustomizations);
    let toolsMatter = false;
    await inTurns(
      new Set([...files.keys(), ...(affected ?? this.files.keys())]),
      path => {
        const file = (files.has(path) ? files : this.files).get(path);
        if (!file) {
          return;
        }
        const { manifests, fault } = file;
        const written = file.written ?? { manifests, fault };
        const applied = applyTools(path, written, tools);
        if (!isEqual(applied, { manifests, fault })) {
          files.set(path, { ...file, ...applied, written });
          toolsMatter ||= !affected;
        }
      },
    );
    return { ...update, toolsMatter };
  }

  private contentOf(path: string, file: GitFile): FileContent {
    const { opaque } = file;
    if (isKustomization(path)) {
      return { manifests: [], fault: kustomizationFault(file) };
    }
    if (isParsed(path, this.context.target)) {
      return manifestsIn(path, file, this.context);
    }
    const hidesFolder = opaque === 'link' || opaque === 'submodule';
    return {
      manifests: [],
      fault: hidesFolder ? OPAQUE_FAULTS[opaque] : undefined,
    };
  }

  private async trace(
    { commit, files }: Pick<BaseUpdate, 'commit' | 'files'>,
    read: Map<string, GitFile>,
  ): Promise<void> {
    const { target } = this.context;
    const faulty = [...files].flatMap(([path, file]) =>
      file?.fault && isParsed(path, target) ? [{ path, file }] : [],
    );
    const anonymousFirst = sortBy(faulty, [
      ({ file }) => file.manifests.some(({ inferredFrom }) => !inferredFrom),
      'path',
    ]);
    for (const { path, file } of anonymousFirst.slice(0, MAX_TRACED)) {
      file.manifests = await traceFile(
        this.context,
        { commit, path },
        read.get(path)!,
        file,
      );
    }
  }
}
