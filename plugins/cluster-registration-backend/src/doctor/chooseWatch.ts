import type {
  DoctorProxy,
  Profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../auth/Caller';
import type { Target } from '../registry/Target';

/** Where the caller can try a card's watch. Only a namespace that holds a resource is sure to give an event. */
export function chooseWatch(
  { config, cluster }: Target,
  profiles: Profile[],
  teams: string[],
  caller: Caller,
): DoctorProxy['watch'] {
  const readable = teams.filter(namespace =>
    caller.maySee(config, { namespace }),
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
