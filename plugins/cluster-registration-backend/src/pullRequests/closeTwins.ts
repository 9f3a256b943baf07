import type { ResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';
import { creationStem, isBranchOf } from '../git/branchStem';
import type { Scope } from '../registry/Scope';

/**
 * Of several pull requests for one name the lowest number wins, or the one that
 * was merged. Closes the others that are this requester's, and returns their numbers.
 */
export async function closeTwins(
  ref: ResourceRef,
  { target, profile, caller }: Scope,
  fleet: FleetIndex,
): Promise<number[]> {
  const { repository, config } = target;
  const { host } = repository;
  const entries = fleet
    .claimants(ref)
    .filter(entry => entry.ref.target === ref.target);
  const proposals = sortBy(
    entries.flatMap(entry => entry.proposals),
    'number',
  );
  const stem = creationStem(ref, profile);
  const losers = entries.some(({ merged }) => merged)
    ? // Any other is a change to what was merged.
      proposals.filter(({ branch }) => isBranchOf(stem, branch))
    : proposals.filter(({ number }) => number !== proposals[0].number);
  const twins = losers
    .filter(each => each.requester === caller.name)
    .map(({ number }) => number);
  // Branches stay: twins often share one, and a person may have pushed to it.
  const close = async (number: number): Promise<number[]> => {
    try {
      await host.pullRequests.close(number);
      return [number];
    } catch (error) {
      // The index can have a merge's file while it still lists its pull request as open.
      const open = await host.pullRequests.listOpen(config.branch);
      if (open.some(pull => pull.number === number)) {
        throw error;
      }
      return [];
    }
  };
  return (await Promise.all(twins.map(close))).flat();
}
