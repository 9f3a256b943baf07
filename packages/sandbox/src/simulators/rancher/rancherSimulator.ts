import { Simulator } from '../../controller/Simulator';
import { startController } from '../../controller/startController';
import { KINDS } from '../../kubernetes/kinds';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import { Rancher } from './Rancher';
import { reconcileWorkspace, type Workspace } from './reconcileWorkspace';

export type RancherSimulator = Simulator & { rancher: Rancher };

/** Plays provider-opentofu, and the Rancher behind it. */
export function rancherSimulator(options: {
  kubernetes: KubernetesClient;
  kubeconfigDelayMs: number;
  logDirectory: string;
}): RancherSimulator {
  const rancher = new Rancher(options.kubeconfigDelayMs);
  const simulator = new Simulator(
    'rancher',
    options.logDirectory,
    (log, teardown) => {
      teardown.adopt(
        startController<Workspace>({
          client: options.kubernetes,
          kind: KINDS.workspace,
          log,
          reconcile: (workspace, context) =>
            reconcileWorkspace(workspace, rancher, context),
        }),
      );
    },
  );
  return Object.assign(simulator, { rancher });
}
