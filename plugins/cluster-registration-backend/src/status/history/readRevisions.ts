import type { ResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { chunk } from 'lodash';
import type { RepositoryContext } from '../../indexes/repository/files/RepositoryContext';
import { type Revision, RevisionReader } from './RevisionReader';

/** The newest first. They are complete if they go back to when the resource was added. */
export type Revisions = { revisions: Revision[]; complete: boolean };

const MAX_COMMITS = 30;
const PARALLEL_COMMITS = 3;

/** Stops where the resource was added: an earlier one of the same name may have been another team's. */
export async function readRevisions(
  source: RepositoryContext,
  ref: ResourceRef,
  start: { commit: string; path: string },
): Promise<Revisions> {
  const reader = new RevisionReader(source, ref);

  async function follow(
    from: string,
    path: string,
    budget: number,
  ): Promise<Revision[]> {
    const commits = budget
      ? await source.host.repository.fileHistory(from, path, budget)
      : [];
    const revisions: Revision[] = [];
    for (const batch of chunk(commits, PARALLEL_COMMITS)) {
      const read = await Promise.all(
        batch.map(commit => reader.read(commit, path)),
      );
      for (const revision of read.filter(each => each !== undefined)) {
        const { action, commit, movedFrom } = revision;
        revisions.push(revision);
        if (movedFrom) {
          const left = budget - commits.indexOf(commit) - 1;
          return [
            ...revisions,
            ...(await follow(commit.parents[0], movedFrom, left)),
          ];
        }
        if (action === 'added') {
          return revisions;
        }
      }
    }
    return revisions;
  }

  const revisions = await follow(start.commit, start.path, MAX_COMMITS);
  return { revisions, complete: revisions.at(-1)?.action === 'added' };
}
