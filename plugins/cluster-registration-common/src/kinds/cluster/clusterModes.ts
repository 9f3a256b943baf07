import type { LiveResource } from '../../engine/manifest/types';
import type {
  DecommissionContext,
  DecommissionMode,
  Effect,
} from '../../engine/profile/hooks/Decommissioning';
import type { Profile } from '../../engine/profile/Profile';
import { type Provisioned, destroys, machines } from '../rancher/machineModes';
import { WORKLOADS } from '../registration/decommission/deregistrationEffects';
import { KUBECONFIG } from '../registration/decommission/kubeconfigEffects';
import { nothingToUndo } from '../registration/decommission/registrationModes';
import type { LiveClusterbookCluster } from '../registration/types';
import { deliveredSecretName } from './deliveredSecretName';
import { deliveryEffects } from './deliveryEffects';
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

/** What the registration's modes say of the kubeconfig holds only for a Secret that a person supplied. */
function withDelivery(
  mode: DecommissionMode,
  resource: LiveResource,
  context: DecommissionContext,
): DecommissionMode {
  const { managementPolicies } = resource.spec as ClusterSpec;
  // A mode with no steps leaves the file's policies as they are.
  const deletes =
    context.inGit && mode.preparations.length > 0
      ? mode.id !== 'keep'
      : Boolean(managementPolicies?.includes('Delete'));
  return {
    ...mode,
    effects: [
      ...mode.effects.filter(({ subject }) => subject !== KUBECONFIG),
      ...deliveryEffects(resource, context, deletes),
    ],
  };
}

/** A ClusterRegistration of its name and namespace leaves the same owner on the ClusterbookCluster. */
function hasNamesake(
  cluster: LiveResource,
  registered: LiveClusterbookCluster | undefined,
): boolean {
  const kubeconfig = registered?.spec.kubeconfigSecretRef?.name;
  return cluster.status
    ? cluster.status.reason === 'NameTaken'
    : Boolean(kubeconfig) && kubeconfig !== deliveredSecretName(cluster);
}

/** Adds the fate of Rancher's machines to the registration's modes. */
export function clusterModes(
  resource: LiveResource,
  context: DecommissionContext,
  registration: Profile,
): DecommissionMode[] {
  const { inGit, bodies } = context;
  const registered = bodies[0] as LiveClusterbookCluster | undefined;
  const ofRegistration =
    registration.decommissioning?.modes(resource, context) ?? [];
  const { spec, status } = resource;
  const { source, rancher } = spec as ClusterSpec;
  const modes = hasNamesake(resource, registered)
    ? nothingToUndo(Boolean(registered), context)
    : ofRegistration.map(mode => withDelivery(mode, resource, context));
  // Once the resource is gone its source is not known, and someone may still be waiting in that mode.
  if (source && source !== 'Rancher') {
    return modes;
  }
  const [keep, deregister, ...others] = modes;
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
    ...others.map(mode => withMachines(mode, false, provisioned)),
    {
      ...withMachines(deregister, true, provisioned),
      id: 'destroy',
      title: 'Deregister, release and destroy',
      presumed: deletes && destroysOnDelete,
      // Nothing can be left running on it.
      abandons: true,
    },
  ];
}
