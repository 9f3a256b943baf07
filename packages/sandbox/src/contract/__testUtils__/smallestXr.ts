import { merge } from 'lodash';

const SPECS = {
  ClusterRegistration: {},
  RancherCluster: { kubernetesVersion: 'v1.33.5+rke2r1' },
  Cluster: { source: 'Vault' },
};

/** The least that the kind's XRD accepts, with `spec` merged over it. */
export const smallestXr = (kind, name, namespace, spec = {}) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind,
  metadata: { name, namespace },
  spec: merge({}, SPECS[kind], spec),
});
