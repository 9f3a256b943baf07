import type { ResourceType } from '../../engine/manifest/types';

export const CLUSTER: ResourceType = {
  group: 'cluster.stuttgart-things.com',
  version: 'v1alpha1',
  kind: 'Cluster',
  plural: 'clusters',
  namespaced: true,
};

/** What applies where an environment has nothing under `kubeconfigs`. */
export const KUBECONFIG_DEFAULTS = {
  store: 'vault-kubeconfigs',
  pushStore: 'vault-kubeconfigs-push',
  importPath: '{namespace}/{entry}',
} as const;

/**
 * The values of a Cluster's `status.reason`, besides those that it repeats
 * from its RancherCluster and its ClusterRegistration.
 */
export const CLUSTER_REASONS = {
  NameTaken:
    'The namespace already has a `RancherCluster`, a `ClusterRegistration` or another part of this name. It is left alone, and nothing more is composed.',
  DeliveringKubeconfig:
    'The kubeconfig is on its way to the cluster where Argo CD runs.',
  KubeconfigNotStored:
    'External Secrets cannot write the kubeconfig from Rancher to Vault. The message is its own.',
  KubeconfigUnavailable:
    'External Secrets cannot read the kubeconfig from Vault. It does not say whether the entry is missing or Vault refuses.',
  DeliveryFailed:
    'provider-kubernetes cannot write the `ExternalSecret`. The message is its own.',
  PartFailed:
    'Crossplane cannot compose the `RancherCluster` or the `ClusterRegistration`. The message is its own.',
} as const;

export type ClusterReason = keyof typeof CLUSTER_REASONS;
