import {
  apiVersionOf,
  CLUSTER,
  CLUSTER_REGISTRATION,
  type ClusterSpec,
  OWNER_ANNOTATION,
  REGISTRATION_OWNER_ANNOTATION,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Simulator } from '../controller/Simulator';
import {
  type ReconcileContext,
  startController,
} from '../controller/startController';
import { KINDS, refTo } from '../kubernetes/kinds';
import { kubeconfigText } from '../kubernetes/kubeconfig';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { ignoreNotFound } from '../kubernetes/KubernetesError';
import type { Resource } from '../kubernetes/types';
import { LOOPBACK } from '../process/ports';
import { secretRef } from './operator/argoSecret';
import type { ClusterbookCluster } from './operator/ClusterbookCluster';
import type { ExternalSecret } from './vault/externalSecrets';
import type { Vault } from './vault/Vault';

type ClusterXr = Resource<ClusterSpec> & { spec: ClusterSpec };

const [CLUSTER_XR, REGISTRATION_XR] = [CLUSTER, CLUSTER_REGISTRATION].map(
  type => ({ apiVersion: apiVersionOf(type), kind: type.kind }),
);

const madeUpKubeconfig = (name: string): string =>
  kubeconfigText(name, { server: `https://${name}.invalid:6443` }, 'sandbox');

const isSpoke = ({ spec }: ExternalSecret): boolean =>
  spec.target?.template?.metadata?.labels?.[
    'argocd.argoproj.io/secret-type'
  ] === 'cluster';

/**
 * Plays whoever builds a cluster and then provides its kubeconfig: in a Secret
 * for a registration, and in Vault for a Cluster with that source or a spoke. Each is
 * served once, so a kubeconfig that is deleted later stays missing.
 */
export class KubeconfigSupplier extends Simulator {
  private readonly withheld = new Set<string>();
  private readonly dueTimes = new Map<string, number | 'served'>();

  constructor(
    private readonly kubernetes: KubernetesClient,
    private readonly vault: Vault,
    logDirectory: string,
    private readonly delayMs: number,
  ) {
    super('kubeconfigs', logDirectory, (log, teardown) => {
      teardown.adopt(
        startController<ClusterbookCluster>({
          client: kubernetes,
          kind: KINDS.clusterbookCluster,
          log,
          reconcile: async (cluster, context) => {
            if (await this.needsSecret(cluster)) {
              await this.serveOnce(
                cluster,
                cluster.spec.kubeconfigSecretRef,
                context,
              );
            }
          },
        }),
      );
      teardown.adopt(
        startController<ClusterXr>({
          client: kubernetes,
          kind: CLUSTER_XR,
          log,
          reconcile: async (cluster, context) => {
            if (cluster.spec.source === 'Vault') {
              await this.serveOnce(cluster, cluster.spec.vault, context);
            }
          },
        }),
      );
      teardown.adopt(
        startController<ExternalSecret>({
          client: kubernetes,
          kind: KINDS.externalSecret,
          log,
          reconcile: async (spoke, context) => {
            if (isSpoke(spoke)) {
              await this.serveOnce(spoke, spoke.spec.data, context);
            }
          },
        }),
      );
    });
  }

  /** Leaves a cluster of this name waiting, until `supply` is called. */
  withhold(name: string): void {
    this.withheld.add(name);
  }

  /** Provides a cluster's kubeconfig now, unless it exists. */
  async supply(name: string): Promise<void> {
    this.withheld.delete(name);
    const clusters = await this.kubernetes
      .list<ClusterXr>(CLUSTER_XR)
      .catch(ignoreNotFound);
    const imports = (clusters ?? []).filter(
      ({ metadata, spec }) => metadata.name === name && spec.source === 'Vault',
    );
    imports.forEach(cluster => this.putInVault(cluster));
    const spoke = await this.kubernetes.get<ExternalSecret>(
      refTo(KINDS.externalSecret, name, 'argocd'),
    );
    if (spoke && isSpoke(spoke)) {
      this.putSpokeInVault(spoke);
    }

    const cluster = await this.kubernetes.get<ClusterbookCluster>(
      refTo(KINDS.clusterbookCluster, name),
    );
    const source = cluster?.spec.kubeconfigSecretRef;
    if (!source || !(await this.needsSecret(cluster))) {
      if (imports.length > 0 || spoke) {
        return;
      }
      throw new Error(`No cluster '${name}' asks for a kubeconfig.`);
    }
    if (!(await this.kubernetes.get(secretRef(source)))) {
      await this.kubernetes.apply(refTo(KINDS.namespace, source.namespace));
      await this.kubernetes.apply({
        ...secretRef(source),
        stringData: { [source.key || 'kubeconfig']: madeUpKubeconfig(name) },
      });
    }
  }

  /** Where the manual says, not where the Composition looks, so that a wrong route fails. */
  private putInVault({ metadata, spec }: ClusterXr): void {
    const key = `${metadata.namespace}/${spec.vault?.entry ?? metadata.name}`;
    const property = spec.vault?.property ?? 'kubeconfig';
    const kubeconfig =
      this.vault.read(key, property) ?? madeUpKubeconfig(metadata.name);
    this.vault.write(key, property, kubeconfig);
  }

  /** Also where the manual says. Nothing listens at the address, which is on loopback since Argo CD dials it. */
  private putSpokeInVault({ metadata }: ExternalSecret): void {
    const owner = metadata.annotations?.[OWNER_ANNOTATION] ?? '';
    const key = `clusters/${owner.replace(/^group:/, '')}/${metadata.name}`;
    if (!this.vault.entries.has(key)) {
      this.vault.entries.set(key, {
        server: `https://${LOOPBACK}:1`,
        config: JSON.stringify({ bearerToken: 'sandbox' }),
      });
    }
  }

  /** A registration that a Cluster composed has to get its Secret from that Cluster. */
  private async needsSecret({
    metadata,
    spec,
  }: ClusterbookCluster): Promise<boolean> {
    const [namespace, name] =
      metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION]?.split('/') ?? [];
    const registration = name
      ? await this.kubernetes.get(refTo(REGISTRATION_XR, name, namespace))
      : undefined;
    const isComposed = registration?.metadata.ownerReferences?.some(
      ({ kind }) => kind === CLUSTER.kind,
    );
    return Boolean(spec.kubeconfigSecretRef) && !isComposed;
  }

  private async serveOnce(
    { metadata }: Pick<Resource, 'metadata'>,
    place: object | undefined,
    { requeueAfter }: ReconcileContext,
  ): Promise<void> {
    // A cluster that is pointed at another place is served again.
    const request = JSON.stringify([metadata.uid, place]);
    const due = this.dueTimes.get(request) ?? Date.now() + this.delayMs;
    if (due === 'served' || this.withheld.has(metadata.name)) {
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
