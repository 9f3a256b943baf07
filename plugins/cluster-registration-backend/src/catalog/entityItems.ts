import {
  type FleetEntry,
  type ResourceRef,
  entityRefOf,
  isPartOfAnother,
  qualifiedEntityRefOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { EntityItem } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { digestOf } from '../digestOf';
import { statesOf } from '../registry/Target';
import { fillEntityTemplates } from '../status/entities/fillEntityTemplates';
import type { Services } from '../status/Services';

/** The entities that a change to a resource can alter, each with a resource that it may show. */
export function affectedEntityRefs(
  ref: ResourceRef,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): [string, ResourceRef][] {
  const profile = registry.profile(ref.profile);
  const sameName = profile.entity.namedAsResource
    ? [ref, ...fleet.named(ref.profile, ref.name).map(entry => entry.ref)]
    : [];
  return [
    [entityRefOf(ref, profile), ref],
    ...sameName.map((each): [string, ResourceRef] => [
      qualifiedEntityRefOf(each),
      each,
    ]),
  ];
}

/** @param ref - the resource that the entity may show, or another of its name */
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

export function entityItemOf(
  entry: FleetEntry,
  { registry, entities }: Services<'registry' | 'entities'>,
): EntityItem {
  const { ref, merged } = entry;
  const scope = registry.resolve(ref);
  const { fields, incomplete } = fillEntityTemplates(entry, scope);
  // Without a file, Git or the cluster may yet know better.
  const tentative =
    incomplete ||
    (!merged && statesOf(scope.target, ref.profile).includes('unread'));
  const item = {
    ...entities.itemOf(entry),
    fields,
    ...(tentative && { tentative }),
  };
  return { ...item, digest: digestOf(item) };
}
