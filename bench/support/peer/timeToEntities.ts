import type { Sandbox } from '@cluster-registration/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { callPortal } from '../callPortal';
import { variedRegistration } from '../variedRegistration';

const POLL_MS = 50;

/** For each XR, the milliseconds until its entity was served, or Infinity. */
export type EntityTimes = { ours: number[]; theirs: number[] };

/** Ours is a Resource and theirs a Component, so both can have the XR's name. */
export function entityRefsOf(name: string): string[] {
  return [`resource:default/${name}`, `component:default/${name}`];
}

export async function entitiesAmong(
  { state }: Sandbox,
  entityRefs: string[],
): Promise<string[]> {
  const { items } = await callPortal<{ items: unknown[] }>(
    state,
    '/catalog/entities/by-refs',
    { entityRefs, fields: ['kind'] },
  );
  return entityRefs.filter((_, index) => items[index]);
}

/** Crossplane would add the Composition a moment later, and the ingestor needs it to see an XR. */
function xrNamed(name: string): ReturnType<typeof variedRegistration> {
  const { metadata, spec, ...type } = variedRegistration(0, 'team-payments');
  const crossplane = { compositionRef: { name: 'cluster-registration' } };
  return {
    ...type,
    metadata: { ...metadata, name },
    spec: { ...spec, crossplane },
  };
}

/** Creates XRs at a steady pace, and watches the catalog for both entities of each. */
export async function timeToEntities(
  sandbox: Sandbox,
  names: string[],
  { apartMs, patienceMs }: { apartMs: number; patienceMs: number },
): Promise<EntityTimes> {
  const awaited = new Map<string, number>();
  const times = new Map<string, number>();
  let deadline = Infinity;

  async function create(): Promise<void> {
    try {
      for (const name of names) {
        const pause = sleep(apartMs);
        entityRefsOf(name).forEach(ref => awaited.set(ref, performance.now()));
        await sandbox.kubernetes.client.apply(xrNamed(name));
        await pause;
      }
    } finally {
      deadline = performance.now() + patienceMs;
    }
  }

  async function watch(): Promise<void> {
    while (times.size < 2 * names.length && performance.now() < deadline) {
      await sleep(POLL_MS);
      const refs = [...awaited.keys()];
      for (const ref of refs.length > 0
        ? await entitiesAmong(sandbox, refs)
        : []) {
        times.set(ref, performance.now() - awaited.get(ref)!);
        awaited.delete(ref);
      }
    }
  }

  await Promise.all([create(), watch()]);
  const [ours, theirs] = [0, 1].map(side =>
    names.map(name => times.get(entityRefsOf(name)[side]) ?? Infinity),
  );
  return { ours, theirs };
}
