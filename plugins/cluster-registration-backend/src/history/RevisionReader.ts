import {
  type HistoryEntry,
  type Manifest,
  type ResourceRef,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { posix } from 'node:path';
import { manifestsIn } from '../fleet/manifestsIn';
import { isParsed } from '../fleet/repository/paths';
import type { Source } from '../fleet/repository/readProposals';
import type { FileCommit } from '../git/GitHost';
import { fieldsBetween } from './fieldsBetween';

/** What a commit did to a resource. */
export type Revision = Pick<HistoryEntry, 'action' | 'movedFrom'> & {
  commit: FileCommit;
  path: string;
  /** One for each parent that had the resource. */
  before: Manifest[];
  after: Manifest;
};

const MAX_FORMER_FILES = 20;

/** Reads the versions of one resource, each once. */
export class RevisionReader {
  private readonly byBlob = new Map<string, Manifest | undefined>();

  constructor(
    private readonly source: Source,
    private readonly ref: ResourceRef,
  ) {}

  /** Nothing if the commit changed only comments, or the file's other documents. */
  async read(commit: FileCommit, path: string): Promise<Revision | undefined> {
    const [after, ...parents] = await Promise.all(
      [commit.id, ...commit.parents].map(
        async id => (await this.find(id, [path]))?.manifest,
      ),
    );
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
    const changed = (parent && (await host.changedBetween(parent, id))) || [];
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

  private async find(
    commit: string,
    paths: string[],
  ): Promise<{ path: string; manifest: Manifest } | undefined> {
    const { host, target, profiles } = this.source;
    for (const [path, { blob, bytes }] of await host.readFiles(
      commit,
      paths,
      'empty',
    )) {
      // The path can decide the namespace.
      const key = `${blob} ${path}`;
      if (!this.byBlob.has(key)) {
        const found = manifestsIn(path, bytes, target, profiles).find(
          ({ ref }) => formatResourceRef(ref) === formatResourceRef(this.ref),
        );
        this.byBlob.set(key, found?.manifest);
      }
      const manifest = this.byBlob.get(key);
      if (manifest) {
        return { path, manifest };
      }
    }
    return undefined;
  }
}
