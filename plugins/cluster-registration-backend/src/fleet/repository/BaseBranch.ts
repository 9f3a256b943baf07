import {
  type FileFault,
  type Profile,
  isKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { TargetConfig } from '../../config/readTargets';
import { readFolder } from '../../git/folder/readFolder';
import type { GitFile, GitHost } from '../../git/GitHost';
import { MAX_SINGLE_READS } from '../../git/HostRepository';
import { OPAQUE_FAULTS, kustomizationFault } from '../files/faults';
import { traceFile } from '../files/traceFile';
import {
  type FileContent,
  type FoundManifest,
  manifestsIn,
} from '../manifestsIn';
import { nameKey } from '../nameKey';
import { isIndexed, isParsed } from './paths';

type IndexedFile = FileContent &
  Pick<GitFile, 'blob' | 'opaque'> & { kept?: GitFile };

export type FaultyFile = Pick<IndexedFile, 'manifests' | 'opaque'> & {
  path: string;
  fault: FileFault;
};

/** The files that differ at a commit. A deleted one is undefined. */
type BaseUpdate = {
  commit: string;
  files: Map<string, IndexedFile | undefined>;
};

// Parsing a whole fleet takes seconds, and the portal has to answer meanwhile.
const MS_PER_TURN = 20;
// Each takes a few calls. The others are known by their text and path alone.
const MAX_TRACED = 20;

/** The files of a target's base branch. Reading and applying are apart, so a failed read changes nothing. */
export class BaseBranch {
  commit: string | undefined;
  /** Makes the next read take in every file, as it must when a kind is added. */
  parseAgain = false;
  private readonly files = new Map<string, IndexedFile>();
  private readonly faulty = new Map<string, FaultyFile>();
  private readonly pathsByName = new Map<string, Set<string>>();

  constructor(
    private readonly target: TargetConfig,
    private readonly host: GitHost,
    private readonly profiles: Profile[],
  ) {}

  has(path: string): boolean {
    return this.files.has(path);
  }

  kept(path: string): GitFile | undefined {
    return this.files.get(path)?.kept;
  }

  /** The files that cannot be read, by path. */
  get unreadable(): ReadonlyMap<string, FaultyFile> {
    return this.faulty;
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
    const indexed = (path: string): boolean => isIndexed(path, this.target);
    const changed = since
      ? (await this.host.changedBetween(since, commit))?.filter(indexed)
      : undefined;
    if (changed && changed.length <= MAX_SINGLE_READS) {
      return this.parse(
        commit,
        changed,
        await this.host.readFiles(commit, changed, 'empty'),
      );
    }
    const all = await readFolder(
      this.host,
      commit,
      this.target.folder,
      indexed,
    );
    return this.parse(
      commit,
      new Set([...this.files.keys(), ...all.keys()]),
      all,
    );
  }

  /** Returns the names that it touched. */
  apply({ commit, files }: BaseUpdate): string[] {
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
        this.faulty.set(path, { path, fault, manifests, opaque });
      } else {
        this.faulty.delete(path);
      }
    }
    this.commit = commit;
    this.parseAgain = false;
    return touched;
  }

  private async parse(
    commit: string,
    paths: Iterable<string>,
    read: Map<string, GitFile>,
  ): Promise<BaseUpdate> {
    const files: BaseUpdate['files'] = new Map();
    let yieldAt = performance.now() + MS_PER_TURN;
    for (const path of paths) {
      const [file, known] = [read.get(path), this.files.get(path)];
      if (
        !this.parseAgain &&
        file?.blob === known?.blob &&
        file?.opaque === known?.opaque
      ) {
        continue;
      }
      files.set(
        path,
        file && {
          blob: file.blob,
          opaque: file.opaque,
          ...this.contentOf(path, file),
        },
      );
      if (performance.now() > yieldAt) {
        await yieldTurn();
        yieldAt = performance.now() + MS_PER_TURN;
      }
    }
    await this.trace({ commit, files }, read);
    return { commit, files };
  }

  private contentOf(
    path: string,
    file: GitFile,
  ): FileContent & { kept?: GitFile } {
    const { opaque } = file;
    if (isKustomization(path)) {
      const fault = kustomizationFault(file);
      return { manifests: [], fault, kept: opaque ? undefined : file };
    }
    if (isParsed(path, this.target)) {
      return manifestsIn(path, file, this.target, this.profiles);
    }
    const hidesFolder = opaque === 'link' || opaque === 'submodule';
    return {
      manifests: [],
      fault: hidesFolder ? OPAQUE_FAULTS[opaque] : undefined,
    };
  }

  private async trace(
    { commit, files }: BaseUpdate,
    read: Map<string, GitFile>,
  ): Promise<void> {
    const { target, host, profiles } = this;
    const faulty = [...files].flatMap(([path, file]) =>
      file?.fault && isParsed(path, target) ? [{ path, file }] : [],
    );
    const anonymousFirst = sortBy(faulty, [
      ({ file }) => file.manifests.some(({ inferredFrom }) => !inferredFrom),
      'path',
    ]);
    for (const { path, file } of anonymousFirst.slice(0, MAX_TRACED)) {
      file.manifests = await traceFile(
        { target, host, profiles },
        { commit, path },
        read.get(path)!,
        file,
      );
    }
  }
}
