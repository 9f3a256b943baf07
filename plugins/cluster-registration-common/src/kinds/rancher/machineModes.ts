import type { JsonObject } from '@backstage/types';
import type {
  DecommissionMode,
  Effect,
  Preparation,
} from '../../engine/profile/hooks/Decommissioning';
import type { RancherClusterSpec } from './generated/types';

export type Provisioned = {
  /** Absent once both the file and the resource are gone. */
  spec: RancherClusterSpec | undefined;
  /** Whether Rancher has reported the cluster. */
  reported: boolean;
  inGit: boolean;
};

const UNKNOWN =
  'The portal keeps no record of how it was removed. If Rancher built it, look there for what became of it.';

/** Without a file nothing can be prepared, so what is set decides, whatever the mode. */
export function destroys(
  asked: boolean,
  { spec, inGit }: Provisioned,
): boolean {
  return inGit ? asked : spec?.destroyOnDelete === true;
}

function describeEffect(asked: boolean, provisioned: Provisioned): string {
  const { spec, reported } = provisioned;
  if (!spec) {
    return UNKNOWN;
  }
  if (!destroys(asked, provisioned)) {
    return reported
      ? 'They keep running in Rancher. Restoring the file picks them up again.'
      : 'Rancher has reported no cluster yet. Whatever it has built by then stays there.';
  }
  const subject = reported
    ? 'The cluster'
    : 'Rancher has reported no cluster yet. Whatever it has built by then';
  return spec.machinePools
    ? `${subject} is deleted in Rancher, with its machines and all data on them. This cannot be undone.`
    : `${subject} is deleted in Rancher. This cannot be undone. The machines are your own, so Rancher does not delete them.`;
}

/** What becomes of a cluster that Rancher builds, and the setting that brings it about. */
export function machines(
  destroy: boolean,
  provisioned: Provisioned,
  toPatch: (provisioning: JsonObject) => JsonObject,
): { effect: Effect; preparation: Preparation } {
  const lost = provisioned.spec?.machinePools ? 'machines' : 'cluster';
  return {
    effect: { subject: 'Machines', text: describeEffect(destroy, provisioned) },
    preparation: {
      id: destroy ? 'allow-destruction' : 'forbid-destruction',
      title: destroy
        ? `Allow destroying the ${lost}`
        : 'Make sure that the machines stay',
      patch: toPatch({ destroyOnDelete: destroy }),
    },
  };
}

export function rancherModes(provisioned: Provisioned): DecommissionMode[] {
  return [false, true].map(destroy => {
    const { effect, preparation } = machines(destroy, provisioned, spec => ({
      spec,
    }));
    return {
      id: destroy ? 'destroy' : 'keep',
      title: destroy ? 'Destroy it' : 'Stop managing, keep it running',
      effects: [effect],
      warnings: [],
      preparations: [preparation],
      presumed: destroy && provisioned.spec?.destroyOnDelete === true,
    };
  });
}
