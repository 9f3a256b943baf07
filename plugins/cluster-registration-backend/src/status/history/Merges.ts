import type {
  GitPullRequests,
  Merge,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { clamp } from 'lodash';
import { LRUCache } from 'lru-cache';

type MergeLookup = {
  merge: Promise<Merge | undefined>;
  firstAskedAt: number;
  expiresAt: number;
};

const MIN_PAUSE_MS = 2_000;
const MAX_PAUSE_MS = 60 * 60_000;

/** The pull request behind each commit of a base branch. */
export class Merges {
  private readonly lookups = new LRUCache<string, MergeLookup>({ max: 2000 });

  constructor(
    private readonly pullRequests: GitPullRequests,
    private readonly base: string,
  ) {}

  of(commit: string): Promise<Merge | undefined> {
    const last = this.lookups.get(commit);
    if (last && Date.now() < last.expiresAt) {
      return last.merge;
    }
    const lookup = {
      merge: this.pullRequests.findMerge(this.base, commit),
      firstAskedAt: last?.firstAskedAt ?? Date.now(),
      expiresAt: Infinity,
    };
    this.lookups.set(commit, lookup);
    lookup.merge.then(
      merge => {
        // A host moves the branch before it records the merge, so "none" is asked again, ever more rarely.
        const pause = clamp(
          Date.now() - lookup.firstAskedAt,
          MIN_PAUSE_MS,
          MAX_PAUSE_MS,
        );
        lookup.expiresAt = merge ? Infinity : Date.now() + pause;
      },
      () => (lookup.expiresAt = 0),
    );
    return lookup.merge;
  }
}
