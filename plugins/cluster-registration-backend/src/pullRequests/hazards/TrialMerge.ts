import { mergeEdits } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { readFiles } from '../../git/readFiles';
import { applyTools } from '../../indexes/repository/files/applyTools';
import {
  type FileContent,
  manifestsIn,
} from '../../indexes/repository/files/manifestsIn';
import type { OwnPull } from '../../indexes/repository/OpenPullRequests';
import { isParsed } from '../../indexes/repository/paths';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';

type Merged = {
  baseBlob: string | undefined;
  content: FileContent | 'conflict';
};

/** What Git would make of the files that both a pull request and the base branch have changed. */
export class TrialMerge {
  private forkBlobs?: Map<string, string | undefined>;
  private readonly merged = new Map<string, Merged>();

  constructor(
    private readonly indexed: OwnPull,
    private readonly repository: RepositoryIndex,
  ) {}

  /** By path. It calls the host only for a file that has changed on the base branch since the last time. */
  async files(): Promise<Map<string, Merged['content']>> {
    const { base, host, target, headCommit = '' } = this.repository;
    const { pull, own } = this.indexed;
    const read = (
      commit: string,
      paths: string[],
    ): Promise<Map<string, GitFile>> =>
      readFiles(host.repository, commit, paths, 'empty');
    const baseBlobs = new Map(
      own.paths
        .filter(path => isParsed(path, target) && base.has(path))
        .map(path => [path, base.blobOf(path)]),
    );
    if (baseBlobs.size === 0) {
      return new Map();
    }
    this.forkBlobs ??=
      own.forkPoint === headCommit
        ? baseBlobs
        : new Map(
            Array.from(
              await read(own.forkPoint, [...baseBlobs.keys()]),
              ([path, { blob }]) => [path, blob],
            ),
          );
    const shared = [...baseBlobs.keys()].filter(
      path => baseBlobs.get(path) !== this.forkBlobs?.get(path),
    );
    const due = shared.filter(
      path => this.merged.get(path)?.baseBlob !== baseBlobs.get(path),
    );
    if (due.length > 0) {
      const versions = await Promise.all(
        [own.forkPoint, pull.headCommit, headCommit].map(commit =>
          read(commit, due),
        ),
      );
      for (const path of due) {
        const content = this.merge(
          path,
          versions.map(files => files.get(path)),
        );
        this.merged.set(path, { baseBlob: baseBlobs.get(path), content });
      }
    }
    return new Map(shared.map(path => [path, this.merged.get(path)!.content]));
  }

  private merge(
    path: string,
    versions: (GitFile | undefined)[],
  ): Merged['content'] {
    if (!versions.every(file => file && !file.opaque)) {
      return 'conflict';
    }
    // Git merges bytes, whatever their encoding.
    const [ancestor, ours, theirs] = versions.map(file =>
      Buffer.from(file!.bytes).toString('latin1'),
    );
    const text = mergeEdits(ancestor, ours, theirs);
    if (text === undefined) {
      return 'conflict';
    }
    const file = { bytes: Buffer.from(text, 'latin1') };
    return applyTools(
      path,
      manifestsIn(path, file, this.repository),
      this.repository.tools,
    );
  }
}
