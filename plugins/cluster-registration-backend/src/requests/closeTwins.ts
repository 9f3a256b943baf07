import type { ResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';
import { creationStem, isBranchOf } from './branchStem';

/**
 * Of several pull requests for one name the lowest number wins, or the one that
 * was merged. Closes the others that are this requester's, and returns their numbers.
 */
export async function closeTwins(
  ref: ResourceRef,
  requester: string,
  fleet: FleetIndex,
): Promise<number[]> {
  const { host } = fleet.target(ref.target).repository;
  const entries = fleet
    .claimants(ref)
    .filter(entry => entry.ref.target === ref.target);
  const proposals = sortBy(
    entries.flatMap(entry => entry.proposals),
    'number',
  );
  const stem = creationStem(ref, fleet.profile(ref.profile));
  const losers = entries.some(({ merged }) => merged)
    ? // Any other is a change to what was merged.
      proposals.filter(({ branch }) => isBranchOf(stem, branch))
    : proposals.filter(({ number }) => number !== proposals[0].number);
  const twins = losers
    .filter(each => each.requester === requester)
    .map(({ number }) => number);
  // Branches stay: twins often share one, and a person may have pushed to it.
  await Promise.all(twins.map(number => host.closePullRequest(number)));
  return twins;
}
