import type { Composition } from '@cluster-registration/crossplane';
import type { Simulator } from '../controller/Simulator';
import type { GiteaClient } from '../gitea/GiteaClient';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { composeSimulator } from './compose/composeSimulator';
import { KubeconfigSupplier } from './KubeconfigSupplier';
import type { Clusterbook } from './operator/Clusterbook';
import { operatorSimulator } from './operator/operatorSimulator';
import { syncSimulator } from './sync/syncSimulator';

export type Simulators = {
  sync: Simulator;
  compose: Simulator;
  operator: Simulator;
  kubeconfigs: KubeconfigSupplier;
};

export function createSimulators(options: {
  kubernetes: KubernetesClient;
  git: GiteaClient;
  repo: string;
  compositions: Composition[];
  clusterbook: Clusterbook;
  kubeconfigDelayMs: number;
  logDirectory: string;
}): Simulators {
  return {
    sync: syncSimulator(options),
    compose: composeSimulator(options),
    operator: operatorSimulator(options),
    kubeconfigs: new KubeconfigSupplier(
      options.kubernetes,
      options.logDirectory,
      options.kubeconfigDelayMs,
    ),
  };
}
