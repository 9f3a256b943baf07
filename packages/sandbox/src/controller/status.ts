import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual } from 'lodash';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { ResourceRef } from '../kubernetes/types';

/** Sets conditions by type. One that says the same as before keeps its time. */
export function withConditions(
  existing: Condition[] | undefined,
  updates: Condition[],
): Condition[] {
  const now = new Date().toISOString().replace(/\.\d+/, '');
  const byType = new Map(existing?.map(each => [each.type, each]));
  for (const update of updates) {
    const before = byType.get(update.type);
    const unchanged =
      before?.status === update.status &&
      before.reason === update.reason &&
      (before.message ?? '') === (update.message ?? '');
    byType.set(update.type, {
      ...update,
      lastTransitionTime: unchanged ? before.lastTransitionTime : now,
    });
  }
  return [...byType.values()];
}

/** Replaces the status if it differs. Undefined fields are left out. */
export async function writeStatus(
  client: KubernetesClient,
  resource: ResourceRef & { status?: object },
  status: object,
): Promise<void> {
  if (!isEqual(resource.status, JSON.parse(JSON.stringify(status)))) {
    await client.replaceStatus(resource, status);
  }
}
