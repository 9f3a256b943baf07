import type { Kind, ResourceRef } from './types';

const ARGO_CD = 'argoproj.io/v1alpha1';
const CLUSTERBOOK = 'clusterbook.stuttgart-things.com/v1alpha1';
const PROVIDER_KUBERNETES = 'kubernetes.m.crossplane.io/v1alpha1';
const EXTERNAL_SECRETS = 'external-secrets.io/v1';

/** The kinds that the sandbox serves besides those of the shipped XRDs. */
export const KINDS = {
  namespace: { apiVersion: 'v1', kind: 'Namespace' },
  secret: { apiVersion: 'v1', kind: 'Secret' },
  configMap: { apiVersion: 'v1', kind: 'ConfigMap' },
  // These three only where `argoCdCrds` are installed.
  application: { apiVersion: ARGO_CD, kind: 'Application' },
  applicationSet: { apiVersion: ARGO_CD, kind: 'ApplicationSet' },
  appProject: { apiVersion: ARGO_CD, kind: 'AppProject' },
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
  xrd: {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
  },
  composition: {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
  },
  usage: { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' },
  workspace: { apiVersion: 'opentofu.m.upbound.io/v1beta1', kind: 'Workspace' },
  externalSecret: { apiVersion: EXTERNAL_SECRETS, kind: 'ExternalSecret' },
  clusterSecretStore: {
    apiVersion: EXTERNAL_SECRETS,
    kind: 'ClusterSecretStore',
  },
  pushSecret: {
    apiVersion: 'external-secrets.io/v1alpha1',
    kind: 'PushSecret',
  },
} satisfies Record<string, Kind>;

export function refTo(
  { apiVersion, kind }: Kind,
  name: string,
  namespace?: string,
): ResourceRef {
  return { apiVersion, kind, metadata: { name, namespace } };
}
