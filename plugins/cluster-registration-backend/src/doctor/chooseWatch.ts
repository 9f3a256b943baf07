import type { DoctorProxy } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Examination } from './Examination';

/** Where the caller can try a card's watch. Only a namespace that holds a resource is sure to give an event. */
export function chooseWatch({
  target: { config, cluster },
  watched,
  teams,
  caller,
}: Examination): DoctorProxy['watch'] {
  const readable = teams.filter(namespace =>
    caller.maySee(config, { namespace }),
  );
  const choices = watched.flatMap(({ id, type }) => {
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
