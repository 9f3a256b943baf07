import type { Manifest } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type ResourceRef,
  argoCdCrds,
  installCrds,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import { randomUUID } from 'node:crypto';
import { type Fleet, waitUntilReady } from './startFleet';
import { variedRegistration } from './variedRegistration';

/** Seven components, which come to ten Applications. */
const SHAPES = {
  'security.kyverno': 'parent',
  'security.externalSecrets': 'parent',
  'storage.openebs': 'parent',
  'storage.longhorn': 'direct',
  'cicd.argoRollouts': 'direct',
  'cicd.dapr': 'server',
  'cicd.kro': 'server',
} as const;

export const APPLICATIONS_EACH = 10;

// etcd takes 128 operations in a transaction.
const CLUSTERS_AT_ONCE = 12;

export function withComponents(index: number, namespace: string): Manifest {
  const manifest = variedRegistration(index, namespace);
  const platform = {
    security: { kyverno: true, externalSecrets: true },
    storage: { openebs: true, longhorn: true },
    cicd: { argoRollouts: true, dapr: true, kro: true },
  };
  return { ...manifest, spec: { ...manifest.spec, platform } };
}

export function applicationsOf(
  index: number,
  id: keyof typeof SHAPES,
  version?: string,
): (ResourceRef & Record<string, unknown>)[] {
  const { metadata, spec } = withComponents(index, '');
  const { env } = spec?.labels as { env: string };
  const options = { shape: SHAPES[id], env, version };
  return writtenApplications(metadata.name, id, 'healthy', options);
}

function toPut(resource: ResourceRef): object {
  const metadata = {
    ...resource.metadata,
    uid: randomUUID(),
    creationTimestamp: '2026-01-01T00:00:00Z',
  };
  const key = `/registry/argoproj.io/applications/argocd/${metadata.name}`;
  const value = btoa(JSON.stringify({ ...resource, metadata }));
  return { requestPut: { key: btoa(key), value } };
}

/**
 * Gives each cluster of a fleet made `withComponents` its Applications, and waits until
 * the portal has read them. They go straight to etcd, which is many times quicker.
 */
export async function seedApplications(fleet: Fleet): Promise<void> {
  const { client, etcdUrl } = fleet.sandbox.kubernetes;
  const ids = Object.keys(SHAPES) as (keyof typeof SHAPES)[];
  for (let from = 0; from < fleet.size; from += CLUSTERS_AT_ONCE) {
    const length = Math.min(CLUSTERS_AT_ONCE, fleet.size - from);
    const success = Array.from({ length }, (_, at) => from + at)
      .flatMap(index => ids.flatMap(id => applicationsOf(index, id)))
      .map(toPut);
    const response = await fetch(`${etcdUrl}/v3/kv/txn`, {
      method: 'POST',
      body: JSON.stringify({ success }),
    });
    const answer = await response.text();
    if (!response.ok) {
      throw new Error(`etcd refused the Applications: ${answer}`);
    }
  }
  await installCrds(client, argoCdCrds());
  for (const id of ids) {
    await client.apply(writtenSet(id, SHAPES[id]));
  }
  await waitUntilReady(fleet, '&health=Healthy');
}
