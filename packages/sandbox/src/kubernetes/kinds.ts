import type { Kind, ResourceRef } from './types';

const CLUSTERBOOK = 'clusterbook.stuttgart-things.com/v1alpha1';
const PROVIDER_KUBERNETES = 'kubernetes.m.crossplane.io/v1alpha1';

/** The kinds that the sandbox serves besides those of the shipped XRDs. */
export const KINDS = {
  namespace: { apiVersion: 'v1', kind: 'Namespace' },
  secret: { apiVersion: 'v1', kind: 'Secret' },
  clusterbookCluster: { apiVersion: CLUSTERBOOK, kind: 'ClusterbookCluster' },
  clusterbookProviderConfig: {
    apiVersion: CLUSTERBOOK,
    kind: 'ClusterbookProviderConfig',
  },
  object: { apiVersion: PROVIDER_KUBERNETES, kind: 'Object' },
  clusterProviderConfig: {
    apiVersion: PROVIDER_KUBERNETES,
    kind: 'ClusterProviderConfig',
  },
  environmentConfig: {
    apiVersion: 'apiextensions.crossplane.io/v1beta1',
    kind: 'EnvironmentConfig',
  },
} satisfies Record<string, Kind>;

export function refTo(
  { apiVersion, kind }: Kind,
  name: string,
  namespace?: string,
): ResourceRef {
  return { apiVersion, kind, metadata: { name, namespace } };
}
