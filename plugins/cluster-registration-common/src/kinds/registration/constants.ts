import type { ResourceType } from '../../engine/manifest/types';

export const CLUSTER_REGISTRATION: ResourceType = {
  group: 'cluster.stuttgart-things.com',
  version: 'v1alpha1',
  kind: 'ClusterRegistration',
  plural: 'clusterregistrations',
  namespaced: true,
};

export const CLUSTERBOOK_CLUSTER: ResourceType = {
  group: 'clusterbook.stuttgart-things.com',
  version: 'v1alpha1',
  kind: 'ClusterbookCluster',
  plural: 'clusterbookclusters',
  namespaced: false,
};

/**
 * On a ClusterbookCluster: the `<namespace>/<name>` of the registration that
 * may change it.
 */
export const REGISTRATION_OWNER_ANNOTATION =
  'cluster.stuttgart-things.com/owner';

/** On an EnvironmentConfig: the value that `spec.environmentConfig` selects. */
export const ENVIRONMENT_LABEL = 'cluster.stuttgart-things.com/environment';

/**
 * Kubernetes' syntax for labels. The operator says nothing when the API server
 * refuses its Secret, so a bad label has to be caught before it gets there.
 */
export const LABEL_SYNTAX = {
  key: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$',
  value: '^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$',
} as const;

export const CLUSTERBOOK_PROVIDER_CONFIG = {
  ...CLUSTERBOOK_CLUSTER,
  kind: 'ClusterbookProviderConfig',
  plural: 'clusterbookproviderconfigs',
};
