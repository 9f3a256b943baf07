import { Simulator } from '../../controller/Simulator';
import { startController } from '../../controller/startController';
import { KINDS } from '../../kubernetes/kinds';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import type { Clusterbook } from './Clusterbook';
import type { ClusterbookCluster } from './ClusterbookCluster';
import { reconcileCluster } from './reconcileCluster';

/** Plays clusterbook-operator. */
export function operatorSimulator(options: {
  kubernetes: KubernetesClient;
  clusterbook: Clusterbook;
  logDirectory: string;
}): Simulator {
  return new Simulator('operator', options.logDirectory, (log, teardown) => {
    teardown.adopt(
      startController<ClusterbookCluster>({
        client: options.kubernetes,
        kind: KINDS.clusterbookCluster,
        log,
        reconcile: (cluster, context) =>
          reconcileCluster(cluster, options.clusterbook, context),
      }),
    );
  });
}
