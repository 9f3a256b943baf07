import type { ArgoCd } from './argoCd/startArgoCd';
import type { Gitea } from './gitea/startGitea';
import type { Kubernetes, KubernetesApi } from './kubernetes/startKubernetes';
import type { ResourceRef } from './kubernetes/types';
import type { PortalEnvironment } from './portal/PortalEnvironment';
import type { Portal } from './portal/startPortal';
import type { Simulators } from './simulators/createSimulators';
import type { Clusterbook } from './simulators/operator/Clusterbook';

export type SandboxOptions = {
  /** For credentials, data and `logs/`, which an earlier run's are cleared from. By default a temporary folder. */
  directory?: string;
  /** Free ones by default. */
  ports?: { portal?: number; gitea?: number; kubernetes?: number };
  /** False starts all but the portal, which `startPortal(environment)` can add. */
  portal?: boolean;
  /** False leaves the repository without clusters. */
  seed?: boolean;
  /** True runs a real Argo CD and a workload cluster, under the shipped admission policies. */
  argoCd?: boolean;
  /** How long a new cluster waits for its kubeconfig. 3 s by default. */
  kubeconfigDelayMs?: number;
  /** Further XRDs, CRDs and other resources for the cluster to start with. */
  manifests?: ResourceRef[];
  /** Laid over app-config.yaml. */
  appConfig?: object;
  /** True has Gitea run every Git hook, as benchmarks need. */
  allHooks?: boolean;
  onProgress?: (step: string) => void;
  /** Called when a server dies. By default the error is printed. */
  onCrash?: (error: Error) => void;
};

/** The content of `.sandbox/state.json`. */
export type SandboxState = {
  portalUrl: string;
  ciToken: string;
  /** The path of the administrator's kubeconfig. */
  kubeconfig: string;
  /** The same for the workload cluster, where Argo CD runs. */
  workloadKubeconfig?: string;
  /** The token can merge, and `repo` is `owner/name`. */
  gitea: { url: string; token: string; repo: string };
};

export type Sandbox<Cluster extends KubernetesApi = Kubernetes> = {
  state: SandboxState;
  environment: PortalEnvironment;
  logDirectory: string;
  kubernetes: Cluster;
  /** With the account of the person who merges. */
  gitea: Gitea;
  portal?: Portal;
  argoCd?: ArgoCd;
  simulators: Simulators;
  clusterbook: Clusterbook;
  stop(): Promise<void>;
};
