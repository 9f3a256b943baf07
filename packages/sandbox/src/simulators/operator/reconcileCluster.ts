import { removeFinalizer } from '../../controller/finalizers';
import type { ReconcileContext } from '../../controller/startController';
import { withConditions, writeStatus } from '../../controller/status';
import { KINDS, refTo } from '../../kubernetes/kinds';
import { enrichSecret, withdrawSecret, writeManagedSecret } from './argoSecret';
import type { Clusterbook } from './Clusterbook';
import {
  type Allocation,
  type ClusterbookCluster,
  type ClusterbookSpec,
  PREFIX,
} from './ClusterbookCluster';
import { rewriteSpec } from './rewriteSpec';

const FINALIZER = `${PREFIX}finalizer`;
const RECONCILED = { type: 'Ready', status: 'True', reason: 'Reconciled' };

/**
 * Follows clusterbook-operator step by step. Like it, this reports a missing
 * Secret to enrich and nothing else: every other failure leaves the status as it was.
 */
export async function reconcileCluster(
  found: ClusterbookCluster,
  clusterbook: Clusterbook,
  context: ReconcileContext,
): Promise<void> {
  const { client } = context;
  const { spec } = found;
  const pool = poolOf(spec);
  if (pool !== undefined) {
    // This comes first upstream too, so without the config deletion is stuck.
    const name = spec.providerConfigRef?.name ?? '';
    if (!(await context.get(refTo(KINDS.clusterbookProviderConfig, name)))) {
      throw new Error(`There is no ClusterbookProviderConfig '${name}'.`);
    }
  }

  if (found.metadata.deletionTimestamp) {
    if (found.metadata.finalizers?.includes(FINALIZER)) {
      await withdrawSecret(spec, context);
      if (pool !== undefined && spec.releaseOnDelete && found.status?.ip) {
        clusterbook.release(pool, found.status.ip);
      }
      await removeFinalizer(client, found, FINALIZER);
    }
    return;
  }

  const cluster = await withFinalizer(found, context);
  const allocation = allocate(cluster, pool, clusterbook);
  const { ready, ...secret } = await register(cluster, allocation, context);
  await writeStatus(client, cluster, {
    ...allocation,
    ...secret,
    conditions: withConditions(cluster.status?.conditions, [
      { message: '', ...ready },
    ]),
  });
}

async function withFinalizer(
  cluster: ClusterbookCluster,
  { client }: ReconcileContext,
): Promise<ClusterbookCluster> {
  const { finalizers = [], resourceVersion } = cluster.metadata;
  if (finalizers.includes(FINALIZER)) {
    return cluster;
  }
  return client.patch<ClusterbookCluster>(cluster, {
    metadata: { resourceVersion, finalizers: [...finalizers, FINALIZER] },
    spec: rewriteSpec(cluster.spec),
  });
}

/** Undefined when the cluster is registered without an address. */
function poolOf(spec: ClusterbookSpec): string | undefined {
  const kindWithoutPool = spec.clusterType === 'kind' && !spec.networkKey;
  return spec.skipReservation || kindWithoutPool
    ? undefined
    : (spec.networkKey ?? '');
}

function allocate(
  { spec, status }: ClusterbookCluster,
  pool: string | undefined,
  clusterbook: Clusterbook,
): Allocation {
  // `lbRange.count` yields no range, because clusterbook ignores it.
  const range = {
    lbRangeStart: spec.lbRange?.start,
    lbRangeStop: spec.lbRange?.stop,
  };
  if (pool === undefined) {
    return range;
  }
  const ip = status?.ip || clusterbook.reserve(pool, spec.clusterName);
  clusterbook.setDns(pool, ip, spec.createDNS ?? false);
  return { ip, ...clusterbook.dnsOf(spec.clusterName), ...range };
}

async function register(
  cluster: ClusterbookCluster,
  allocation: Allocation,
  context: ReconcileContext,
) {
  const { kubeconfigSecretRef: source, existingSecretRef: target } =
    cluster.spec;
  if (source) {
    const secret = await writeManagedSecret(
      cluster,
      source,
      allocation,
      context,
    );
    return { ...secret, ready: RECONCILED };
  }
  if (!target) {
    throw new Error('The cluster refers to no Secret.');
  }
  const missing = {
    type: 'Ready',
    status: 'False',
    reason: 'ExistingSecretNotFound',
    message: `secret ${target.namespace}/${target.name} not found`,
  };
  const exists = await enrichSecret(cluster.spec, target, allocation, context);
  return { secretName: target.name, ready: exists ? RECONCILED : missing };
}
