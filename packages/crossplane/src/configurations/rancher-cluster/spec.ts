import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { labelValue, resourceName } from '../../xrd/fields';
import { kubernetesVersion } from './kubernetesVersion';
import { machinePools } from './machinePools';

/** What a RancherCluster and a Cluster's `rancher` have in common. */
export const provisioning = {
  type: 'object',
  required: ['kubernetesVersion'],
  properties: {
    kubernetesVersion,
    machinePools,
    cni: {
      type: 'string',
      title: 'Network plugin',
      description:
        "The network plugin of an RKE2 cluster. Defaults to Rancher's choice. It cannot change.",
      enum: ['calico', 'canal', 'cilium'],
    },
    credentialsSecretName: {
      ...resourceName,
      title: 'Rancher credentials',
      description:
        "The Secret in this namespace with Rancher's address under the key url, and an API token under the key token.",
      default: 'rancher-credentials',
    },
    destroyOnDelete: {
      type: 'boolean',
      title: 'Destroy the cluster on deletion',
      description:
        'Delete the cluster in Rancher, with its machines and their data, when this resource is removed. Otherwise it keeps running.',
      default: false,
    },
  },
  'x-kubernetes-validations': [
    {
      rule: "!has(self.cni) || !self.kubernetesVersion.contains('k3s')",
      message: 'K3s brings its own network plugin. Remove cni, or use RKE2.',
      fieldPath: '.cni',
    },
    {
      rule: 'has(self.cni) == has(oldSelf.cni) && (!has(self.cni) || self.cni == oldSelf.cni)',
      message: 'The network plugin cannot change. Restore it.',
      fieldPath: '.cni',
    },
    {
      rule: 'has(self.machinePools) == has(oldSelf.machinePools)',
      message:
        'A cluster cannot switch between machine pools and machines of your own. Create a new cluster instead.',
      fieldPath: '.machinePools',
    },
  ],
} satisfies Schema;

export const spec: Schema = {
  ...provisioning,
  description: 'The cluster that Rancher builds.',
  properties: {
    ...provisioning.properties,
    environmentConfig: {
      ...labelValue,
      title: 'Environment',
      description:
        'The set of shared defaults that says where new machine pools are built. The platform team keeps them in EnvironmentConfigs.',
      default: 'default',
    },
  },
};
