import type { ConfigurationSource } from '../generate/types';
import { cluster } from './cluster/cluster';
import { clusterRegistration } from './cluster-registration/clusterRegistration';
import { rancherCluster } from './rancher-cluster/rancherCluster';

export const SOURCES: readonly ConfigurationSource[] = [
  clusterRegistration,
  rancherCluster,
  cluster,
];
