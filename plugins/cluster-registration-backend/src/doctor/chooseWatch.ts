import type {
  DoctorProxy,
  Profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Target } from '../fleet/FleetIndex';
import type { Caller } from '../auth/Caller';

/** Where the caller can try a card's watch. Only a namespace that holds a resource is sure to give an event. */
export function chooseWatch(
  { config, cluster }: Target,
  profiles: Profile[],
  teams: string[],
  caller: Caller,
): DoctorProxy['watch'] {
  const readable = teams.filter(each =>
    caller.mayRead(config, each, undefined),
  );
  const choices = profiles.flatMap(({ id, type }) => {
    const inUse = new Set(
      cluster
        .served(id)
        .all()
        .map(({ metadata }) => metadata.namespace),
    );
    return (readable.length ? readable : teams).map(namespace => ({
      inUse: inUse.has(namespace),
      // A token is for the namespace, so the resource need not exist.
      ref: { target: config.id, profile: id, namespace, name: 'doctor' },
      type,
    }));
  });
  const chosen = choices.find(({ inUse }) => inUse) ?? choices.at(0);
  return chosen && { ref: chosen.ref, type: chosen.type };
}
