import {
  type FleetEntry,
  type LiveResource,
  type Profile,
  referencesOf,
  summarize,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../fleet/FleetIndex';
import { referredTo } from './referable';

export function isReady(live: LiveResource, { status }: Profile): boolean {
  const sightings = { proposed: false, merged: true, live };
  return summarize(sightings, status, Date.now())?.phase === 'Ready';
}

/** The resources that one refers to and that are not ready, each in words that follow "It waits for". */
export function waitsFor(
  { ref, live }: FleetEntry,
  fleet: FleetIndex,
): string[] {
  const { cluster } = fleet.target(ref.target);
  const made = live ? referencesOf(live, fleet.profile(ref.profile)) : [];
  return made
    .filter(({ isSet }) => isSet)
    .flatMap(each => {
      const { title, profile } = each.reference;
      const { resources, complete } = referredTo(each, ref.namespace, cluster);
      if (resources.length === 0) {
        const [name] = Object.values(each.values);
        return complete ? `the ${title} ${name}, which does not exist` : [];
      }
      return resources.some(other => isReady(other, fleet.profile(profile)))
        ? []
        : `the ${title} ${resources[0].metadata.name}, which is not ready`;
    });
}
