import {
  type HistoryEntry,
  type Manifest,
  type ResourceRef,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FileCommit } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { chunk } from 'lodash';
import { posix } from 'node:path';
import { readFiles } from '../../git/readFiles';
import {
  type FoundManifest,
  manifestsIn,
} from '../../indexes/repository/files/manifestsIn';
import type { RepositoryContext } from '../../indexes/repository/files/RepositoryContext';
import { lastReadable } from '../../indexes/repository/files/traceFile';
import { isParsed } from '../../indexes/repository/paths';
import { fieldsBetween } from './fieldsBetween';

/** What a commit did to a resource. */
export type Revision = Pick<HistoryEntry, 'action' | 'movedFrom'> & {
  commit: FileCommit;
  path: string;
  /** One for each parent that had the resource. */
  before: Manifest[];
  after: Manifest;
};

type Version = { manifest?: Manifest; unreadable: boolean };

const MAX_COMMITS = 30;
const PARALLEL_COMMITS = 3;
const MAX_FORMER_FILES = 20;

/** Reads the versions of one resource, each once. */
export class RevisionReader {
  private readonly byBlob = new Map<string, Version>();

  constructor(
    private readonly source: RepositoryContext,
    private readonly ref: ResourceRef,
  ) {}

  /** The newest first. Stops where the resource was added: an earlier one of the same name may have been another team's. */
  async readBackFrom(
    from: string,
    path: string,
    budget = MAX_COMMITS,
  ): Promise<Revision[]> {
    const commits = budget
      ? await this.source.host.repository.fileHistory(from, path, budget)
      : [];
    const revisions: Revision[] = [];
    for (const batch of chunk(commits, PARALLEL_COMMITS)) {
      const read = await Promise.all(batch.map(each => this.read(each, path)));
      for (const revision of read.filter(each => each !== undefined)) {
        const { action, commit, movedFrom } = revision;
        revisions.push(revision);
        if (movedFrom) {
          const left = budget - commits.indexOf(commit) - 1;
          return revisions.concat(
            await this.readBackFrom(commit.parents[0], movedFrom, left),
          );
        }
        if (action === 'added') {
          return revisions;
        }
      }
    }
    return revisions;
  }

  /** Nothing if the commit changed only comments or the file's other documents, or left it unreadable. */
  private async read(
    commit: FileCommit,
    path: string,
  ): Promise<Revision | undefined> {
    const [after, ...parents] = await Promise.all([
      this.versionsAt(commit.id, [path]).then(
        versions => versions.get(path)?.manifest,
      ),
      ...commit.parents.map(
        async id => (await this.find(id, [path]))?.manifest,
      ),
    ]);
    if (!after) {
      return undefined;
    }
    const before = parents.filter(each => each !== undefined);
    if (before.length) {
      return fieldsBetween(before, after).length
        ? { action: 'changed', commit, path, before, after }
        : undefined;
    }
    const former = await this.findFormer(commit, path);
    return former
      ? {
          action: 'moved',
          movedFrom: former.path,
          commit,
          path,
          before: [former.manifest],
          after,
        }
      : { action: 'added', commit, path, before, after };
  }

  /** Looks in the commit's other files, or if they are many, in those of the same name. */
  private async findFormer(
    { id, parents: [parent] }: FileCommit,
    path: string,
  ): ReturnType<RevisionReader['find']> {
    const { host, target } = this.source;
    const changed =
      (parent && (await host.repository.changedBetween(parent, id))) || [];
    const others = changed.filter(
      each => each !== path && isParsed(each, target),
    );
    const likely = others.filter(
      each =>
        others.length <= MAX_FORMER_FILES ||
        posix.basename(each) === posix.basename(path),
    );
    return this.find(parent, likely.slice(0, MAX_FORMER_FILES));
  }

  /** A file that cannot be read counts as its last version that can, so that mending it adds nothing. */
  private async find(
    commit: string,
    paths: string[],
  ): Promise<{ path: string; manifest: Manifest } | undefined> {
    for (const [path, version] of await this.versionsAt(commit, paths)) {
      const manifest =
        version.manifest ??
        (version.unreadable
          ? this.pick(await lastReadable(this.source, { commit, path }))
          : undefined);
      if (manifest) {
        return { path, manifest };
      }
    }
    return undefined;
  }

  private async versionsAt(
    commit: string,
    paths: string[],
  ): Promise<Map<string, Version>> {
    const { host } = this.source;
    const versions = new Map<string, Version>();
    const files = await readFiles(host.repository, commit, paths, 'empty');
    for (const [path, file] of files) {
      // The path can decide the namespace.
      const key = `${file.blob} ${path}`;
      let version = this.byBlob.get(key);
      if (!version) {
        const { manifests, fault } = manifestsIn(path, file, this.source);
        version = {
          manifest: this.pick(manifests),
          unreadable: Boolean(fault),
        };
        this.byBlob.set(key, version);
      }
      versions.set(path, version);
    }
    return versions;
  }

  private pick(manifests: FoundManifest[]): Manifest | undefined {
    return manifests.find(
      ({ ref, fault }) =>
        !fault && formatResourceRef(ref) === formatResourceRef(this.ref),
    )?.manifest;
  }
}
