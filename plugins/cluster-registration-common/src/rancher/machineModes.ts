import type { JsonObject } from '@backstage/types';
import type {
  DecommissionMode,
  Effect,
  Preparation,
} from '../decommission/types';

/** What becomes of a cluster that Rancher builds, and the setting that brings it about. */
export function machines(
  destroy: boolean,
  toPatch: (provisioning: JsonObject) => JsonObject,
): { effect: Effect; preparation: Preparation } {
  return {
    effect: {
      subject: 'Machines',
      text: destroy
        ? 'The cluster is deleted in Rancher, with its machines and all data on them. This cannot be undone.'
        : 'They keep running in Rancher. Restoring the file picks them up again.',
    },
    preparation: {
      id: destroy ? 'allow-destruction' : 'forbid-destruction',
      title: destroy
        ? 'Allow destroying the machines'
        : 'Make sure that the machines stay',
      patch: toPatch({ destroyOnDelete: destroy }),
    },
  };
}

export function rancherModes(destroysOnDelete: boolean): DecommissionMode[] {
  return [false, true].map(destroy => {
    const { effect, preparation } = machines(destroy, spec => ({ spec }));
    return {
      id: destroy ? 'destroy' : 'keep',
      title: destroy ? 'Destroy it' : 'Stop managing, keep it running',
      effects: [effect],
      warnings: [],
      preparations: [preparation],
      presumed: destroy && destroysOnDelete,
    };
  });
}
