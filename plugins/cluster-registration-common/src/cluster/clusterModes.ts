import type {
  DecommissionContext,
  DecommissionMode,
  Effect,
} from '../decommission/types';
import type { LiveResource } from '../manifest/types';
import { type Provisioned, destroys, machines } from '../rancher/machineModes';
import {
  type Seen,
  WORKLOADS,
} from '../registration/profile/deregistrationEffects';
import { nothingToUndo } from '../registration/profile/registrationModes';
import type { ClusterSpec } from './generated/types';

const WORKLOADS_LOST: Effect = {
  subject: WORKLOADS,
  text: 'All that runs on the cluster is lost with it: the platform’s components, and your own workloads.',
};

function withMachines(
  mode: DecommissionMode,
  destroy: boolean,
  provisioned: Provisioned,
): DecommissionMode {
  const { effect, preparation } = machines(destroy, provisioned, rancher => ({
    spec: { rancher },
  }));
  // What the registration says of workloads holds only while there is a cluster to run them.
  const effects = destroys(destroy, provisioned)
    ? [
        effect,
        WORKLOADS_LOST,
        ...mode.effects.filter(({ subject }) => subject !== WORKLOADS),
      ]
    : [...mode.effects, effect];
  return {
    ...mode,
    effects,
    preparations: [...mode.preparations, preparation],
  };
}

/** A ClusterRegistration of its name and namespace leaves the same owner on the ClusterbookCluster. */
function hasNamesake(
  { metadata: { namespace, name }, status }: LiveResource,
  registered: Seen | undefined,
): boolean {
  const kubeconfig = registered?.spec.kubeconfigSecretRef?.name;
  return status
    ? status.reason === 'NameTaken'
    : Boolean(kubeconfig) && kubeconfig !== `${namespace}.${name}.kubeconfig`;
}

/** Adds the fate of Rancher's machines to the registration's modes. */
export function clusterModes(
  ofRegistration: DecommissionMode[],
  resource: LiveResource,
  { inGit, bodies: [registered] }: DecommissionContext,
): DecommissionMode[] {
  const { spec, status } = resource;
  const { source, rancher } = spec as ClusterSpec;
  const [keep, deregister] = hasNamesake(
    resource,
    registered as Seen | undefined,
  )
    ? nothingToUndo(Boolean(registered))
    : ofRegistration;
  // Once the resource is gone its source is not known, and someone may still be waiting in that mode.
  if (source && source !== 'Rancher') {
    return [keep, deregister];
  }
  const provisioned = {
    spec: rancher,
    reported: Boolean(status?.rancher),
    inGit,
  };
  const destroysOnDelete = rancher?.destroyOnDelete ?? false;
  // Nothing is registered while the machines are being built, and that says nothing about them.
  const deletes =
    Boolean(deregister.presumed) &&
    (deregister.preparations.length > 0 || !source);
  return [
    withMachines(keep, false, provisioned),
    {
      ...withMachines(deregister, false, provisioned),
      presumed: deletes && !destroysOnDelete,
    },
    {
      ...withMachines(deregister, true, provisioned),
      id: 'destroy',
      title: 'Deregister, release and destroy',
      presumed: deletes && destroysOnDelete,
    },
  ];
}
