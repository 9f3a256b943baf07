import { findProgram } from '../process/findProgram';
import { GO_SETTINGS } from '../process/goSettings';
import { Server, type ServerOptions } from '../process/Server';
import type { KubernetesApi } from './startKubernetes';

/** The part of kube-controller-manager that deletes dependents and namespaces. It takes up a later CRD within 30 s. */
export function garbageCollector(
  { kubeconfig }: KubernetesApi,
  shared: Pick<ServerOptions, 'logDirectory' | 'onCrash'>,
): Server {
  return new Server({
    ...shared,
    name: 'kube-controller-manager',
    command: findProgram('kube-controller-manager'),
    args: [
      `--kubeconfig=${kubeconfig}`,
      '--controllers=garbagecollector,namespace',
      '--secure-port=0',
      '--leader-elect=false',
      '--feature-gates=WatchListClient=false',
    ],
    env: GO_SETTINGS,
    // It has no port to ask, and catches up on what was deleted before it ran.
    isReady: async () => true,
  });
}
