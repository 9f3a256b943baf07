import type { ResourceType } from '../../engine/manifest/types';

export const RANCHER_CLUSTER: ResourceType = {
  group: 'cluster.stuttgart-things.com',
  version: 'v1alpha1',
  kind: 'RancherCluster',
  plural: 'rancherclusters',
  namespaced: true,
};

/**
 * What an environment holds under `rancher.vsphere`, to say where machines
 * are built.
 */
export const VSPHERE_SETTINGS = {
  required: [
    'cloudCredential',
    'datacenter',
    'datastore',
    'network',
    'template',
  ],
  optional: ['folder', 'resourcePool'],
} as const;

/** The values of a RancherCluster's `status.reason`. */
export const RANCHER_REASONS = {
  Provisioned: 'Rancher has the cluster, as the manifest describes it.',
  Provisioning: 'OpenTofu is creating the cluster in Rancher.',
  Reprovisioning: 'OpenTofu is applying a change.',
  EnvironmentMissing:
    '`environmentConfig` is not `default`, and matches no EnvironmentConfig. Nothing is built or changed until it does.',
  PlacementMissing:
    'There are machine pools, and the environment does not say where to build machines.',
  CredentialsMissing:
    'The Secret with the address and token of Rancher, or one of its keys, does not exist.',
  ProvisioningFailed:
    'OpenTofu or Rancher reports a failure. The message is its summary.',
} as const;

export type RancherReason = keyof typeof RANCHER_REASONS;
