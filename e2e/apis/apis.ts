/** Each profile in examples/profiles, with the file under `$REFERENCE_DIR/apis` that holds its XRD or CRD. */
export const REFERENCE_SCHEMAS: Record<string, string> = {
  'caas-cluster': 'caas/xrd-cluster.yaml',
  'caas-control-plane': 'caas/xrd-controlplane.yaml',
  'caas-connector': 'caas/xrd-connector.yaml',
  'capi-cluster': 'cluster-api/cluster.x-k8s.io_clusters.yaml',
  'capi-cluster-class': 'cluster-api/cluster.x-k8s.io_clusterclasses.yaml',
  'stackit-cluster':
    'stackit/infrastructure.cluster.x-k8s.io_stackitclusters.yaml',
  'external-secret':
    'external-secrets/external-secrets.io_externalsecrets.yaml',
  'cluster-secret-store':
    'external-secrets/external-secrets.io_clustersecretstores.yaml',
  'opentofu-workspace': 'opentofu/opentofu.m.upbound.io_workspaces.yaml',
};

/** Further manifests that the sandbox starts with: paths under `$REFERENCE_DIR/apis`, or objects. */
export const MORE_MANIFESTS: (string | object)[] = [
  'cluster-api/runtime.cluster.x-k8s.io_extensionconfigs.yaml',
];

/** Further profiles, as they are. */
export const MORE_PROFILES: object[] = [
  { id: 'misspelt', schema: { crd: 'things.example.org' }, feilds: {} },
];
