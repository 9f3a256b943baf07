import { Simulator } from '../controller/Simulator';
import {
  type ReconcileContext,
  startController,
} from '../controller/startController';
import { KINDS, refTo } from '../kubernetes/kinds';
import { kubeconfigText } from '../kubernetes/kubeconfig';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { secretRef } from './operator/argoSecret';
import type { ClusterbookCluster } from './operator/ClusterbookCluster';

/**
 * Plays whoever builds a cluster and then provides its kubeconfig Secret. Each
 * cluster is served once, so a Secret that is deleted later stays missing.
 */
export class KubeconfigSupplier extends Simulator {
  private readonly withheld = new Set<string>();
  private readonly dueTimes = new Map<string, number | 'served'>();

  constructor(
    private readonly kubernetes: KubernetesClient,
    logDirectory: string,
    private readonly delayMs: number,
  ) {
    super('kubeconfigs', logDirectory, (log, teardown) => {
      teardown.adopt(
        startController<ClusterbookCluster>({
          client: kubernetes,
          kind: KINDS.clusterbookCluster,
          log,
          reconcile: (cluster, context) => this.reconcile(cluster, context),
        }),
      );
    });
  }

  /** Leaves a cluster of this name waiting, until `supply` is called. */
  withhold(name: string): void {
    this.withheld.add(name);
  }

  /** Provides a cluster's Secret now, unless it exists. */
  async supply(name: string): Promise<void> {
    this.withheld.delete(name);
    const cluster = await this.kubernetes.get<ClusterbookCluster>(
      refTo(KINDS.clusterbookCluster, name),
    );
    const source = cluster?.spec.kubeconfigSecretRef;
    if (!source) {
      throw new Error(`No ClusterbookCluster '${name}' asks for a kubeconfig.`);
    }
    if (!(await this.kubernetes.get(secretRef(source)))) {
      const server = `https://${name}.invalid:6443`;
      const kubeconfig = kubeconfigText(name, { server }, 'sandbox');
      await this.kubernetes.apply(refTo(KINDS.namespace, source.namespace));
      await this.kubernetes.apply({
        ...secretRef(source),
        stringData: { [source.key || 'kubeconfig']: kubeconfig },
      });
    }
  }

  private async reconcile(
    { metadata, spec }: ClusterbookCluster,
    { requeueAfter }: ReconcileContext,
  ): Promise<void> {
    // A cluster that is pointed at another Secret is served again.
    const request = JSON.stringify([metadata.uid, spec.kubeconfigSecretRef]);
    const due = this.dueTimes.get(request) ?? Date.now() + this.delayMs;
    if (
      due === 'served' ||
      !spec.kubeconfigSecretRef ||
      this.withheld.has(metadata.name)
    ) {
      return;
    }
    this.dueTimes.set(request, due);
    if (Date.now() < due) {
      requeueAfter(due - Date.now());
      return;
    }
    await this.supply(metadata.name);
    this.dueTimes.set(request, 'served');
  }
}
