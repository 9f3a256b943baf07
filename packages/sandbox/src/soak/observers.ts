import { setTimeout as sleep } from 'node:timers/promises';
import type { Replica } from '../replicas/startReplicas';
import type { Ledger } from './Ledger';
import type { PortalUser } from './PortalUser';

const HEAP_SAMPLES = 12;
// Before this share of the operations, code is still being loaded and compiled.
const WARM = 0.35;

/** The uid of each cluster's entity, by name. */
export async function readEntities(
  user: PortalUser,
): Promise<Map<string, string>> {
  const entities = await user.read<
    { metadata: { name: string; uid: string } }[]
  >('/catalog/entities?filter=kind=resource&fields=metadata.name,metadata.uid');
  return new Map(entities.map(({ metadata }) => [metadata.name, metadata.uid]));
}

/** An entity that vanishes and comes back looks whole at the end, so the catalog is watched throughout. */
export async function watchCatalog(
  user: PortalUser,
  ledger: Ledger,
  signal: AbortSignal,
): Promise<void> {
  for (; !signal.aborted; await sleep(1_000)) {
    const before = [...ledger.clusters.values()];
    const uids = await readEntities(user);
    for (const { name } of before.filter(({ state }) => state === 'merged')) {
      const seen = ledger.entityUids.get(name) ?? [];
      const uid = uids.get(name) ?? 'none';
      if (uid !== (seen.at(-1) ?? 'none')) {
        ledger.entityUids.set(name, [...seen, uid]);
      }
    }
  }
}

/** Samples at even steps of the operations done. */
export async function watchHeap(
  replica: Replica,
  operations: number,
  ledger: Ledger,
  signal: AbortSignal,
): Promise<void> {
  const { heaps } = ledger;
  for (; !signal.aborted && heaps.length < HEAP_SAMPLES; await sleep(100)) {
    const share = WARM + ((1 - WARM) * heaps.length) / HEAP_SAMPLES;
    if (replica.ready && ledger.done >= share * operations) {
      heaps.push(await replica.heap());
    }
  }
}
