import { ServiceUnavailableError } from '@backstage/errors';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { groupBy } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { readFolder } from '../../../git/folder/readFolder';
import { readFiles } from '../../../git/readFiles';
import type { Target } from '../../../registry/Target';
import { type SourceFile, rawFilesIn } from './rawFilesIn';

type Snapshot = { commit: string; files: SourceFile[] };

/** The raw resources in a target's import folders. Read when asked for, as most portals soon have none. */
export class RawFiles {
  private last?: Snapshot;
  private pending?: { commit: string; snapshot: Promise<Snapshot> };

  constructor(private readonly target: Target) {}

  /** At the commit that the index has. */
  async byName(): Promise<Map<string, SourceFile[]>> {
    const { headCommit: commit, host, state } = this.target.repository;
    if (!commit || state !== 'current') {
      throw new ServiceUnavailableError(
        `${host.repository.url} cannot be read. Try again later.`,
      );
    }
    if (this.pending?.commit !== commit) {
      this.pending = { commit, snapshot: this.read(commit) };
    }
    try {
      this.last = await this.pending.snapshot;
    } catch (error) {
      this.pending = undefined;
      throw error;
    }
    return new Map(
      Object.entries(
        groupBy(this.last.files, ({ manifest }) => manifest.metadata.name),
      ).map(([name, files]) => [name, this.withoutPatches(files)]),
    );
  }

  /** A patch goes with its resource. Alone, it still shows that Git has a hand in it. */
  private withoutPatches(files: SourceFile[]): SourceFile[] {
    const { repository } = this.target;
    const resources = files.filter(
      ({ path }) => !repository.tools.patches.has(path),
    );
    return resources.length > 0
      ? resources
      : files.map(file => ({ ...file, editable: false }));
  }

  private async read(commit: string): Promise<Snapshot> {
    const { last } = this;
    const { host } = this.target.repository;
    const { importFolders } = this.target.config;
    const isWanted = (path: string): boolean =>
      /\.(?:ya?ml|json)$/.test(path) &&
      importFolders.some(folder => path.startsWith(folder));

    const changed =
      last &&
      (await host.repository.changedBetween(last.commit, commit))?.filter(
        isWanted,
      );
    const folders: Map<string, GitFile>[] = changed
      ? [await readFiles(host.repository, commit, changed, 'empty')]
      : await Promise.all(
          importFolders.map(folder =>
            readFolder(host.repository, commit, folder, isWanted),
          ),
        );

    const files =
      last && changed
        ? last.files.filter(({ path }) => !changed.includes(path))
        : [];
    for (const [path, file] of new Map(
      folders.flatMap(folder => [...folder]),
    )) {
      const found = rawFilesIn(path, file);
      if (found.length > 0) {
        files.push(...found);
        await yieldTurn();
      }
    }
    return { commit, files };
  }
}
