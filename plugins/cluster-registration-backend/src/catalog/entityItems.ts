import {
  type FleetEntry,
  type ResourceRef,
  entityRefOf,
  isPartOfAnother,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { EntityItem } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { sortBy } from 'lodash';
import { createHash } from 'node:crypto';
import { itemOf } from '../fleet/describeEntry';
import type { FleetIndex } from '../fleet/FleetIndex';

export function entityRefIn(fleet: FleetIndex, ref: ResourceRef): string {
  return entityRefOf(ref, fleet.profile(ref.profile));
}

/** Where several resources of one name claim an entity, the one that came first has it. */
export function holderOf(
  entityRef: string,
  name: string,
  fleet: FleetIndex,
): FleetEntry | undefined {
  const claimants = fleet.profiles
    .flatMap(({ id }) => fleet.named(id, name))
    .filter(
      entry =>
        !isPartOfAnother(entry) && entityRefIn(fleet, entry.ref) === entityRef,
    );
  return sortBy(claimants, [
    ({ live }) => live?.metadata.creationTimestamp,
    ({ merged }) => !merged,
    ({ proposals }) => proposals[0]?.number,
  ])[0];
}

/** The file says all there is to say. Without one, Git or the cluster may yet know better. */
function isTentative({ ref, merged }: FleetEntry, fleet: FleetIndex): boolean {
  const { repository, cluster } = fleet.target(ref.target);
  return (
    !merged &&
    [
      repository.stateOf(ref.profile),
      cluster.served(ref.profile).state,
    ].includes('unread')
  );
}

export function entityItemOf(entry: FleetEntry, fleet: FleetIndex): EntityItem {
  const item = {
    ...itemOf(entry, fleet),
    ...(isTentative(entry, fleet) && { tentative: true as const }),
  };
  return {
    ...item,
    digest: createHash('sha256')
      .update(JSON.stringify(item))
      .digest()
      .toString('hex', 0, 8),
  };
}
