import {
  type FleetEntry,
  type ResourceRef,
  entityRefOf,
  isPartOfAnother,
  qualifiedEntityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { EntityItem } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { createHash } from 'node:crypto';
import type { Target } from '../registry/Target';
import type { Services } from '../status/Services';

/** The entities that a change to a resource can alter, each with a resource that it may show. */
export function entityRefsAtStake(
  ref: ResourceRef,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): [string, ResourceRef][] {
  const profile = registry.profile(ref.profile);
  const namesakes = profile.entity.namedAsResource
    ? [ref, ...fleet.named(ref.profile, ref.name).map(entry => entry.ref)]
    : [];
  return [
    [entityRefOf(ref, profile), ref],
    ...namesakes.map((each): [string, ResourceRef] => [
      qualifiedEntityRefOf(each),
      each,
    ]),
  ];
}

/** @param ref - the resource that the entity may show, or a namesake of it */
export function entryShownBy(
  entityRef: string,
  ref: ResourceRef,
  { fleet, entities }: Services<'fleet' | 'entities'>,
): FleetEntry | undefined {
  const candidates =
    entityRef === qualifiedEntityRefOf(ref)
      ? [fleet.get(ref)]
      : fleet.named(ref.profile, ref.name);
  return candidates.find(
    entry =>
      entry &&
      !isPartOfAnother(entry) &&
      entities.refOf(entry.ref) === entityRef,
  );
}

/** The file says all there is to say. Without one, Git or the cluster may yet know better. */
function isTentative(
  { ref, merged }: FleetEntry,
  { repository, cluster }: Target,
): boolean {
  return (
    !merged &&
    [
      repository.stateOf(ref.profile),
      cluster.served(ref.profile).state,
    ].includes('unread')
  );
}

export function entityItemOf(
  entry: FleetEntry,
  { registry, entities }: Services<'registry' | 'entities'>,
): EntityItem {
  const item = {
    ...entities.itemOf(entry),
    ...(isTentative(entry, registry.target(entry.ref.target)) && {
      tentative: true as const,
    }),
  };
  return {
    ...item,
    digest: createHash('sha256')
      .update(JSON.stringify(item))
      .digest()
      .toString('hex', 0, 8),
  };
}
