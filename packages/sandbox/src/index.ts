export { argoCdCrds } from './argoCd/argoCdCrds';
export { standInRef } from './argoCd/standInSets';
export type { ArgoCd } from './argoCd/startArgoCd';
export { SYNC_CONTRACT } from './contract/syncContract';
export { argoCdFaults } from './faults/argoCdFaults';
export { FAULTS, Faults } from './faults/Faults';
export { GiteaClient, GiteaError } from './gitea/GiteaClient';
export type { Commit, PullRequest } from './gitea/GiteaClient';
export { startGitea } from './gitea/startGitea';
export type { Gitea, GiteaAccount, GiteaOptions } from './gitea/startGitea';
export { installApis } from './kubernetes/installApis';
export { installCrds } from './kubernetes/installCrds';
export { KubernetesClient } from './kubernetes/KubernetesClient';
export { KubernetesError } from './kubernetes/KubernetesError';
export { startKubernetes } from './kubernetes/startKubernetes';
export type {
  Kubernetes,
  KubernetesOptions,
} from './kubernetes/startKubernetes';
export type { Kind, Resource, ResourceRef } from './kubernetes/types';
export { waitFor } from './process/waitFor';
export { KINDS, refTo } from './kubernetes/kinds';
export type { PortalEnvironment } from './portal/PortalEnvironment';
export { startPortal } from './portal/startPortal';
export type { Portal, PortalOptions } from './portal/startPortal';
export type { Sandbox, SandboxOptions, SandboxState } from './Sandbox';
export { borrowSandbox, startSandbox } from './startSandbox';
export { claimPort } from './process/ports';
export { createStockApp } from './stockApp/createStockApp';
export { followGuide } from './stockApp/followGuide';
export { runInApp } from './stockApp/runInApp';
export { startStockApp } from './stockApp/startStockApp';
export type { StockApp } from './stockApp/StockApp';
export { startPostgres } from './postgres/startPostgres';
export { runSoak } from './soak/runSoak';
export { startRig } from './soak/startRig';
export type { Rig } from './soak/startRig';
export { writtenApplications, writtenSet } from './argoCd/handWritten';
