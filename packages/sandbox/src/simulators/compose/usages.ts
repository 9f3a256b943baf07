import { addFinalizer, removeFinalizer } from '../../controller/finalizers';
import type { ReconcileContext } from '../../controller/startController';
import { withConditions, writeStatus } from '../../controller/status';
import { resourceKey } from '../../kubernetes/keys';
import { KINDS, refTo } from '../../kubernetes/kinds';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';
import type { Kind, Resource, ResourceRef } from '../../kubernetes/types';
import { AVAILABLE } from './conditions';

const FINALIZER = 'usage.apiextensions.crossplane.io';
const DELETION_ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy';

type Party = Kind & { resourceRef: { name: string } };
type UsageSpec = { of: Party; by: Party; replayDeletion?: boolean };
export type Usage = Resource<UsageSpec> & { spec: UsageSpec };

function partyOf({ metadata, spec }: Usage, role: 'of' | 'by'): ResourceRef {
  return refTo(spec[role], spec[role].resourceRef.name, metadata.namespace);
}

/**
 * Plays the garbage collector, with Crossplane's webhook in its way: a resource
 * in use is only marked, for its Usage to delete later.
 */
export async function deleteUnlessUsed(
  client: KubernetesClient,
  resources: Resource[],
): Promise<void> {
  const usages = resources.filter(({ kind }) => kind === KINDS.usage.kind);
  for (const resource of resources.filter(each => !usages.includes(each))) {
    const used = (
      await client.list<Usage>(KINDS.usage, resource.metadata.namespace)
    ).some(
      usage => resourceKey(partyOf(usage, 'of')) === resourceKey(resource),
    );
    await (used
      ? client.patch(resource, {
          metadata: { annotations: { [DELETION_ATTEMPT]: 'Background' } },
        })
      : client.delete(resource));
  }
  // Last, so that each finds the mark.
  for (const usage of usages) {
    await client.delete(usage);
  }
}

/** Follows Crossplane through one reconciliation of a composed Usage. */
export async function reconcileUsage(
  found: Usage,
  { client, get }: ReconcileContext,
): Promise<void> {
  const used = await get(partyOf(found, 'of'));
  const user = await get(partyOf(found, 'by'));
  if (!found.metadata.deletionTimestamp) {
    const usage = await addFinalizer(client, found, FINALIZER);
    if (used && user) {
      await writeStatus(client, usage, {
        conditions: withConditions(usage.status?.conditions, [AVAILABLE]),
      });
    }
  } else if (!user) {
    if (
      found.spec.replayDeletion &&
      used?.metadata.annotations?.[DELETION_ATTEMPT]
    ) {
      await client.delete(used);
    }
    await removeFinalizer(client, found, FINALIZER);
  }
}
