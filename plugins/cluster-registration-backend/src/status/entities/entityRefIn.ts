import {
  type FleetEntry,
  type ResourceRef,
  entityRefOf,
  formatResourceRef,
  isPartOfAnother,
  qualifiedEntityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import type { FleetIndex } from '../../fleet/FleetIndex';

/** Of the resources that share a profile and a name, the one that came first. */
function firstNamed(
  { profile, name }: ResourceRef,
  fleet: FleetIndex,
): FleetEntry | undefined {
  return sortBy(
    fleet.named(profile, name).filter(entry => !isPartOfAnother(entry)),
    [
      ({ live }) => live?.metadata.creationTimestamp,
      ({ merged }) => !merged,
      ({ proposals }) => proposals[0]?.number,
      // Every replica must come to the same answer.
      ({ ref }) => formatResourceRef(ref),
    ],
  )[0];
}

function mayHaveBareName(ref: ResourceRef, fleet: FleetIndex): boolean {
  const foreign = fleet.foreignEntities.get(ref.name);
  const holder = foreign
    ? foreign.resource
    : formatResourceRef(firstNamed(ref, fleet)?.ref ?? ref);
  return holder === formatResourceRef(ref);
}

/** The entity that shows this resource, and no other. */
export function entityRefIn(fleet: FleetIndex, ref: ResourceRef): string {
  const profile = fleet.profile(ref.profile);
  return profile.entity.namedAsResource && !mayHaveBareName(ref, fleet)
    ? qualifiedEntityRefOf(ref)
    : entityRefOf(ref, profile);
}
