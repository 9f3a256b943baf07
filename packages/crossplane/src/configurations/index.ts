import type { ConfigurationSource } from '../generate/types';
import { cluster } from './cluster';
import { clusterRegistration } from './cluster-registration';
import { rancherCluster } from './rancher-cluster';

export const SOURCES: readonly ConfigurationSource[] = [
  clusterRegistration,
  rancherCluster,
  cluster,
];
