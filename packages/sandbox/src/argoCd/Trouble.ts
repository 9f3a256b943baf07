import { KINDS } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { ignoreNotFound } from '../kubernetes/KubernetesError';
import { valueIn } from '../kubernetes/secrets';
import type { Resource, ResourceRef } from '../kubernetes/types';
import { waitFor } from '../process/waitFor';
import { type Application, REFRESH, refresh } from './Application';
import { ARGO_CD_NAMESPACE, argoCdRef, SECRET_TYPE } from './argoCdRef';
import { standInRef } from './standInSets';
import type { RouteState, WorkloadRoutes } from './WorkloadRoutes';

type Mend = () => Promise<unknown>;

const PATIENCE = { timeoutMs: 90_000, intervalMs: 500 };

/** Makes things go wrong for the real Argo CD. Components go by their id, and each method resolves to what mends it. */
export class Trouble {
  constructor(
    private readonly management: KubernetesClient,
    private readonly workload: KubernetesClient,
    private readonly routes: WorkloadRoutes,
    private readonly sets: Map<string, ResourceRef>,
  ) {}

  /** Closes the cluster's port. */
  cutOff(cluster: string): Promise<Mend> {
    return this.spoilRoute(cluster, 'closed');
  }

  /** Gives its Secret a token that the API server does not know. */
  refuseCredentials(cluster: string): Promise<Mend> {
    return this.spoilRoute(cluster, 'refusing');
  }

  /** Puts an immutable ConfigMap in the stand-in's place. */
  async failSync(cluster: string, component: string): Promise<Mend> {
    const standIn = standInRef(cluster, component);
    // This makes its namespace.
    await this.routes.connectionTo(cluster);
    await this.workload.apply({
      ...standIn,
      immutable: true,
      data: { version: 'by hand' },
    });
    return () => this.workload.delete(standIn);
  }

  /** Waits for the stand-in, and has it report that it is unwell. */
  degrade(cluster: string, component: string): Promise<Mend> {
    const key = 'sandbox.example.org/degraded';
    return this.patchStandIn(
      standInRef(cluster, component),
      { annotations: { [key]: 'Its pods keep crashing.' } },
      { annotations: { [key]: null } },
    );
  }

  /** Waits for the stand-in, and gives it a finalizer that nothing serves. One that is left running holds nothing up. */
  holdUninstall(cluster: string, component: string): Promise<Mend> {
    return this.patchStandIn(
      standInRef(cluster, component),
      { finalizers: ['sandbox.example.org/hold'] },
      { finalizers: null },
    );
  }

  /** For all clusters. */
  async removeSet(component: string): Promise<Mend> {
    const set = this.sets.get(component);
    if (!set) {
      throw new Error(`No ApplicationSet installs '${component}'.`);
    }
    await this.management.delete(set);
    return () => this.management.apply(set);
  }

  /** Waits for the cluster's project, and takes the cluster out of its destinations. */
  async forbid(cluster: string): Promise<Mend> {
    type Project = Resource<{ destinations: { name?: string }[] }>;
    const ref = argoCdRef(KINDS.appProject, cluster);
    const project = await waitFor(
      `the project ${cluster}`,
      () => this.management.get<Project>(ref),
      PATIENCE,
    );
    const all = project.spec?.destinations ?? [];
    const allow = async (destinations: object[]): Promise<void> => {
      await this.management.patch(ref, { spec: { destinations } });
      const forbids = destinations !== all;
      await this.refreshUntil(cluster, 'InvalidSpecError', forbids);
    };
    await allow(all.filter(({ name }) => name !== cluster));
    return () => allow(all);
  }

  private async patchStandIn(
    standIn: ResourceRef,
    spoiled: object,
    mended: object,
  ): Promise<Mend> {
    const patch = (metadata: object): Promise<Resource> =>
      this.workload.patch(standIn, { metadata });
    const { namespace, name } = standIn.metadata;
    await waitFor(`${name} on ${namespace}`, () => patch(spoiled), PATIENCE);
    return () => patch(mended).catch(ignoreNotFound);
  }

  private async spoilRoute(cluster: string, state: RouteState): Promise<Mend> {
    await this.setRoute(cluster, state);
    return () => this.setRoute(cluster, 'open');
  }

  private async setRoute(cluster: string, state: RouteState): Promise<void> {
    await this.routes.set(cluster, state);
    const secrets = await this.management.list(KINDS.secret, ARGO_CD_NAMESPACE);
    const secret = secrets.find(
      each =>
        each.metadata.labels?.[SECRET_TYPE] &&
        valueIn(each, 'name') === cluster,
    );
    if (secret) {
      // Argo CD would go on trusting its cache. It drops one that is older than this, in whole seconds.
      const soon = new Date(Date.now() + 1_000).toISOString();
      const annotations = {
        [REFRESH]: soon.replace(/\.\d+/, ''),
      };
      await this.management.patch(secret, { metadata: { annotations } });
      await this.refreshUntil(cluster, 'ComparisonError', state !== 'open');
    }
  }

  /** Until the Applications that target the cluster all have the condition, or none has. */
  private async refreshUntil(
    cluster: string,
    condition: string,
    wanted: boolean,
  ): Promise<void> {
    const { server } = await this.routes.connectionTo(cluster);
    const lags = ({ spec: { destination }, metadata, status }: Application) =>
      (destination.name === cluster || destination.server === server) &&
      !metadata.deletionTimestamp &&
      wanted !== Boolean(status?.conditions?.some(c => c.type === condition));
    await waitFor(
      `the Applications of ${cluster} to notice`,
      async () => {
        const all = await this.management.list<Application>(KINDS.application);
        const lagging = all.filter(lags);
        await Promise.all(lagging.map(each => refresh(this.management, each)));
        return lagging.length === 0;
      },
      PATIENCE,
    );
  }
}
