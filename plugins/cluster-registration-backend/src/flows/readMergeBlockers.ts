import {
  type Finding,
  mergeBlockers,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { noop, uniqBy } from 'lodash';
import pLimit from 'p-limit';
import { readHealth } from '../git/readHealth';
import type { Freshness } from '../indexes/repository/RepositoryIndex';
import type { Target } from '../registry/Target';

export type AwaitedPullRequest = { target: Target; url: string };

/** What keeps each pull request from being merged, by its URL. */
export type MergeBlockers = Map<string | undefined, Finding[]>;

const PARALLEL_PULLS = 3;

/** By default asks the host, as the index can be several polls behind. */
export async function readMergeBlockers(
  awaited: AwaitedPullRequest[],
  { refresh = true }: Freshness = {},
): Promise<MergeBlockers> {
  const limit = pLimit(PARALLEL_PULLS);
  const read = uniqBy(awaited, 'url').map(
    async ({ target: { repository }, url }) => {
      const pull = repository.pulls.all().find(each => each.url === url);
      const health =
        pull &&
        (refresh
          ? await limit(readHealth, repository.host.pullRequests, pull, noop)
          : repository.pulls.healthOf(pull));
      const hasHazard = pull && repository.pulls.hasHazard(pull.number);
      const isBeingUpdated =
        pull &&
        health?.merge === 'behind' &&
        repository.host.pullRequests.updateBranch &&
        repository.pulls.mayUpdate(pull.number);
      const awaitedHealth = isBeingUpdated
        ? { ...health, merge: 'unknown' as const }
        : health;
      return [url, mergeBlockers(url, awaitedHealth, hasHazard)] as const;
    },
  );
  return new Map(await Promise.all(read));
}
