import type { ResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { sortBy } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';

/**
 * Of several pull requests for one name the lowest number wins. Closes the
 * others that are this requester's.
 */
export async function closeTwins(
  ref: ResourceRef,
  requester: string,
  fleet: FleetIndex,
): Promise<void> {
  const { host } = fleet.target(ref.target).repository;
  const proposals = fleet
    .claimants(ref)
    .filter(entry => entry.ref.target === ref.target && !entry.merged)
    .flatMap(entry => entry.proposals);
  const [winner, ...others] = sortBy(proposals, 'number');
  const twins = others.filter(
    each => each.requester === requester && each.number !== winner.number,
  );
  // Branches stay: twins often share one, and a person may have pushed to it.
  await Promise.all(twins.map(({ number }) => host.closePullRequest(number)));
}
