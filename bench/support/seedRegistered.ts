import type {
  LiveResource,
  Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type KubernetesClient,
  type Resource,
  type Sandbox,
  installCrds,
  waitFor,
} from '@cluster-registration/sandbox';
import { push } from './push';
import { variedRegistration } from './variedRegistration';

export const NAMESPACE = 'team-payments';

const MODEL = 'model-cluster';
const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'clusterregistrations.cluster.stuttgart-things.com' },
};

/** Has the simulators register one cluster, to see what they add to it. Then they stop for good. */
async function registerModel({
  kubernetes: { client },
  simulators,
}: Sandbox): Promise<LiveResource> {
  const model = {
    ...variedRegistration(0, NAMESPACE),
    metadata: { name: MODEL, namespace: NAMESPACE },
    spec: {},
  };
  await client.apply(model);
  const registered = await waitFor(
    'a registered cluster',
    async () => {
      const live = await client.get<LiveResource>(model);
      return (
        live?.status?.conditions?.some(
          ({ type, status }) => type === 'Ready' && status === 'True',
        ) && live
      );
    },
    { timeoutMs: 180_000 },
  );
  await Promise.all(Object.values(simulators).map(each => each.stop()));
  await client.patch(model, { metadata: { finalizers: null } });
  await client.delete(model);
  return registered as LiveResource;
}

function asRegistered(
  manifest: Manifest,
  model: LiveResource,
  index: number,
): Manifest {
  const { metadata, spec, status } = JSON.parse(
    JSON.stringify(model).replaceAll(MODEL, manifest.metadata.name),
  );
  const pool = (manifest.spec?.network as { key: string }).key;
  status.conditions.forEach((condition: object) =>
    Object.assign(condition, { observedGeneration: 1 }),
  );
  return {
    ...manifest,
    metadata: {
      ...manifest.metadata,
      labels: metadata.labels,
      finalizers: metadata.finalizers,
    },
    spec: { ...manifest.spec, crossplane: spec.crossplane },
    status: {
      ...status,
      ip: `${pool}.${index % 200}`,
      pinned: { ...status.pinned, networkKey: pool },
    },
  } as Manifest;
}

/**
 * Without a schema and a status subresource, the API server takes a whole cluster in one quick call.
 * It fills in the defaults when it reads them with the real definition.
 */
async function withBareCrd(
  client: KubernetesClient,
  work: () => Promise<unknown>,
): Promise<void> {
  const real = { ...CRD, spec: (await client.get<Resource>(CRD))?.spec };
  const bare = JSON.stringify(real, (key, value) => {
    if (key === 'openAPIV3Schema') {
      return { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
    }
    return key === 'subresources' ? undefined : value;
  });
  await installCrds(client, [JSON.parse(bare)]);
  await work();
  await installCrds(client, [real]);
}

/** Puts so many clusters in Git, and in the API server as they are once registered. */
export async function seedRegistered(
  sandbox: Sandbox,
  size: number,
  manifestOf: typeof variedRegistration = variedRegistration,
): Promise<void> {
  const { client } = sandbox.kubernetes;
  const model = await registerModel(sandbox);
  const manifests = Array.from({ length: size }, (_, index) =>
    manifestOf(index, NAMESPACE),
  );
  const apply = async ([index, manifest]: [
    number,
    Manifest,
  ]): Promise<unknown> =>
    (await client.apply<LiveResource>(asRegistered(manifest, model, index)))
      .status;
  await withBareCrd(client, async () => {
    await waitFor('the API server to keep a status', () =>
      apply([0, manifests[0]]),
    );
    const queue = manifests.entries();
    const workers = Array.from({ length: 8 }, async () => {
      for (const next of queue) {
        await apply(next);
      }
    });
    await Promise.all([push(sandbox, manifests), ...workers]);
  });
}
