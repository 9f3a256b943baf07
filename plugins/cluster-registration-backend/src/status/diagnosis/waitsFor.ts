import {
  type FleetEntry,
  referencesOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { referredTo } from '../../indexes/cluster/referable';
import type { Registry, TargetProfile } from '../../registry/Registry';
import { isReady } from '../isReady';

/** The resources that one refers to and that are not ready, each in words that follow "It waits for". */
export function waitsFor(
  { ref, live }: FleetEntry,
  { target: { cluster }, profile: own }: TargetProfile,
  registry: Registry,
): string[] {
  const made = live ? referencesOf(live, own) : [];
  return made
    .filter(({ isSet }) => isSet)
    .flatMap(each => {
      const { title, profile } = each.reference;
      const { resources } = referredTo(each, ref.namespace, cluster);
      if (resources.length === 0) {
        const [name] = Object.values(each.values);
        if (!cluster.serves(profile) && !registry.profilesPending) {
          return [];
        }
        // What was last read still counts, lest an outage change the status.
        const isRead =
          cluster.serves(profile) && cluster.served(profile).state !== 'unread';
        return `the ${title} ${name}, which ${isRead ? 'does not exist' : 'cannot be read'}`;
      }
      return resources.some(
        other => isReady(other, registry.profile(profile)) !== false,
      )
        ? []
        : `the ${title} ${resources[0].metadata.name}, which is not ready`;
    });
}
