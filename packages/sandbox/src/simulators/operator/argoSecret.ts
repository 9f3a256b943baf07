import { mapKeys, mapValues, pickBy } from 'lodash';
import { createHash } from 'node:crypto';
import type { ReconcileContext } from '../../controller/startController';
import { KINDS, refTo } from '../../kubernetes/kinds';
import type { ResourceRef } from '../../kubernetes/types';
import { argoConnection } from './argoConnection';
import {
  type Allocation,
  type ClusterbookCluster,
  type ClusterbookSpec,
  PREFIX,
  type Secret,
  type SecretRef,
} from './ClusterbookCluster';

export function secretRef({ name, namespace }: SecretRef): ResourceRef {
  return refTo(KINDS.secret, name, namespace);
}

function managedRef(spec: ClusterbookSpec): ResourceRef {
  const namespace = spec.argocdNamespace || 'argocd';
  return refTo(KINDS.secret, `cluster-${spec.clusterName}`, namespace);
}

/** The entries that have a value, under the operator's prefix. */
function prefixed(entries: Record<string, string | undefined>) {
  return mapKeys(pickBy(entries), (_, key) => `${PREFIX}${key}`);
}

function ownAnnotations(spec: ClusterbookSpec, allocation: Allocation) {
  return prefixed({
    'cluster-name': spec.clusterName,
    ip: allocation.ip,
    fqdn: allocation.fqdn,
    zone: allocation.zone,
    'lb-range-start': allocation.lbRangeStart,
    'lb-range-stop': allocation.lbRangeStop,
  });
}

/** Managed mode: writes the Argo CD cluster Secret from the kubeconfig. */
export async function writeManagedSecret(
  cluster: ClusterbookCluster,
  source: SecretRef,
  allocation: Allocation,
  { client, get }: ReconcileContext,
): Promise<{ secretName: string; kubeconfigHash: string }> {
  const { spec, apiVersion, kind } = cluster;
  const key = source.key || 'kubeconfig';
  const encoded = (await get<Secret>(secretRef(source)))?.data?.[key];
  if (encoded === undefined) {
    throw new Error(
      `No Secret ${source.namespace}/${source.name} with the key '${key}'.`,
    );
  }
  const kubeconfig = Buffer.from(encoded, 'base64');
  const kubeconfigHash = `sha256:${createHash('sha256').update(kubeconfig).digest('hex')}`;

  const ref = managedRef(spec);
  const { name, uid } = cluster.metadata;
  const content = {
    metadata: {
      ...ref.metadata,
      ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
      labels: {
        'argocd.argoproj.io/secret-type': 'cluster',
        ...prefixed({
          'allocation-ip': allocation.ip,
          'cluster-type': spec.clusterType,
        }),
        ...spec.labels,
        ...prefixed({ 'allocation-zone': allocation.zone }),
      },
      annotations: {
        ...spec.annotations,
        ...ownAnnotations(spec, allocation),
        ...prefixed({ 'kubeconfig-hash': kubeconfigHash }),
      },
    },
    data: mapValues(
      argoConnection(kubeconfig.toString(), spec, allocation),
      value => Buffer.from(value).toString('base64'),
    ),
  };
  // A merge, because the real operator never removes a label or an annotation.
  await ((await get(ref))
    ? client.patch(ref, content)
    : client.apply({ ...ref, ...content }));
  return { secretName: ref.metadata.name, kubeconfigHash };
}

/** Enrich mode: adds metadata to somebody else's Secret. False if that is missing. */
export async function enrichSecret(
  spec: ClusterbookSpec,
  target: SecretRef,
  allocation: Allocation,
  { client, get }: ReconcileContext,
): Promise<boolean> {
  const secret = await get<Secret>(secretRef(target));
  if (!secret) {
    return false;
  }
  const labels = {
    ...mapKeys(spec.labels, (_, key) => `${PREFIX}${key}`),
    ...prefixed({ 'cluster-type': spec.clusterType }),
  };
  const annotations = {
    ...spec.annotations,
    ...secret.metadata.annotations,
    ...ownAnnotations(spec, allocation),
  };
  await client.patch(secret, { metadata: { labels, annotations } });
  return true;
}

/** Deletes the managed Secret, or takes the operator's keys off an enriched one. */
export async function withdrawSecret(
  spec: ClusterbookSpec,
  { client }: ReconcileContext,
): Promise<void> {
  if (!spec.existingSecretRef) {
    await client.delete(managedRef(spec));
    return;
  }
  const secret = await client.get(secretRef(spec.existingSecretRef));
  if (secret) {
    const strip = (entries: Record<string, string> = {}) =>
      mapValues(entries, (value, key) =>
        key.startsWith(PREFIX) ? null : value,
      );
    const { labels, annotations } = secret.metadata;
    await client.patch(secret, {
      metadata: { labels: strip(labels), annotations: strip(annotations) },
    });
  }
}
