import type { Sandbox } from '../Sandbox';

export function welcome({ state, gitea, logDirectory }: Sandbox): string {
  return `
The sandbox is ready. Open ${state.portalUrl} and choose "Register a cluster".

  Pull requests  ${gitea.url}/${state.gitea.repo}/pulls
                 To merge, sign in as ${gitea.username} with the password ${gitea.password}
  Kubernetes     npm run -s tool -- kubectl --kubeconfig ${state.kubeconfig} get clusterregistrations -A
  Argo CD        npm run -s tool -- kubectl --kubeconfig ${state.kubeconfig} get applications -n argocd
  Components     npm run -s tool -- kubectl --kubeconfig ${state.workloadKubeconfig} get configmaps -A
  Faults         npm run -s fault lists those that you can bring about and mend
  For scripts    .sandbox/state.json has the addresses and tokens
  Logs           ${logDirectory}

Real:       Backstage, Gitea, Argo CD, kube-apiserver, etcd and the Compositions' KCL.
Simulated:  Crossplane with its providers, the clusterbook operator, Flux,
            Rancher, and Vault with External Secrets.
            No cluster is built: each is a namespace of a second API server,
            and each component a ConfigMap there.
Exposed:    Argo CD's metrics, on every interface. All else is on loopback.

Ctrl-C stops everything. The next start begins afresh.`;
}
