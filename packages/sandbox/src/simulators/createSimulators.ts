import type { Composition } from '@cluster-registration/crossplane';
import type { Simulator } from '../controller/Simulator';
import type { GiteaClient } from '../gitea/GiteaClient';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { awsSimulator } from './awsSimulator';
import { composeSimulator } from './compose/composeSimulator';
import { KubeconfigSupplier } from './KubeconfigSupplier';
import type { Clusterbook } from './operator/Clusterbook';
import { operatorSimulator } from './operator/operatorSimulator';
import {
  type RancherSimulator,
  rancherSimulator,
} from './rancher/rancherSimulator';
import { rolesSimulator } from './rolesSimulator';
import { syncSimulator } from './sync/syncSimulator';
import { type VaultSimulator, vaultSimulator } from './vault/vaultSimulator';

export type Simulators = {
  roles: Simulator;
  sync: Simulator;
  compose: Simulator;
  operator: Simulator;
  rancher: RancherSimulator;
  vault: VaultSimulator;
  aws: Simulator;
  kubeconfigs: KubeconfigSupplier;
};

export function createSimulators(options: {
  kubernetes: KubernetesClient;
  git: GiteaClient;
  repo: string;
  compositions: Composition[];
  clusterbook: Clusterbook;
  kubeconfigDelayMs: number;
  argoCd?: boolean;
  logDirectory: string;
}): Simulators {
  const vault = vaultSimulator(options);
  return {
    roles: rolesSimulator(options),
    sync: syncSimulator(options),
    compose: composeSimulator(options),
    operator: operatorSimulator(options),
    rancher: rancherSimulator(options),
    vault,
    aws: awsSimulator(options),
    kubeconfigs: new KubeconfigSupplier(
      options.kubernetes,
      vault.vault,
      options.logDirectory,
      options.kubeconfigDelayMs,
    ),
  };
}
