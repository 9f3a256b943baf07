import {
  type ResourceResponse,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { waitFor } from '@cluster-registration/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Figure } from '../../Benchmark';
import { median } from '../../timeSideBySide';
import { NAMESPACE } from '../seedRegistered';
import type { Fleet } from '../startFleet';
import { variedRegistration } from '../variedRegistration';

const CHANGES = 100;
const ROUNDS = 5;
const IDLE_CPU_MS_PER_SECOND = 60;

export async function heapAtRest({ usage }: Fleet): Promise<number> {
  await waitFor(
    'the portal to come to rest',
    async () => {
      const before = await usage('cpu');
      await sleep(2_000);
      return (await usage('cpu')) - before < 2 * IDLE_CPU_MS_PER_SECOND;
    },
    { timeoutMs: 300_000 },
  );
  return usage('heap');
}

/** The backend's CPU time for one change, from giving a hundred clusters a new address. */
async function costOfChange(
  { sandbox, call, usage }: Fleet,
  round: number,
): Promise<number> {
  const ip = `10.250.0.${round}`;
  const before = await usage('cpu');
  for (let index = 0; index < CHANGES; index++) {
    await sandbox.kubernetes.client.patchStatus(
      variedRegistration(index, NAMESPACE),
      { ip },
    );
  }
  const last = `/cluster-registration/resources/fleet/${registrationProfile.id}/${NAMESPACE}/cluster-${CHANGES - 1}`;
  await waitFor('the last change', async () =>
    (await call<ResourceResponse>(last)).summary?.facts.some(
      ({ value }) => value === ip,
    ),
  );
  return ((await usage('cpu')) - before) / CHANGES;
}

export async function compareCosts(
  what: string,
  costOf: (fleet: Fleet, round: number) => Promise<number>,
  small: Fleet,
  large: Fleet,
): Promise<Figure> {
  const costs: number[][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    costs.push([await costOf(small, round), await costOf(large, round)]);
  }
  // Round 0 only warms up.
  const cost = (index: number): number =>
    median(costs.slice(1).map(pair => pair[index]));
  return {
    title: `The backend’s CPU time for ${what}, as the fleet grows`,
    unit: 'ms',
    numerator: { label: large.label, value: cost(1) },
    denominator: { label: small.label, value: cost(0) },
    // The same, but for the noise between two processes.
    target: { atMost: 1.25 },
  };
}

/** What a large fleet costs the backend. */
export async function* backendFigures(
  small: Fleet,
  large: Fleet,
): AsyncIterable<Figure> {
  const heaps = await Promise.all([small, large].map(heapAtRest));
  yield {
    title: 'The backend’s heap for each cluster',
    unit: 'kB',
    value: (heaps[1] - heaps[0]) / (large.size - small.size) / 1000,
    note: `from ${small.size} to ${large.label}`,
    target: { atMost: 10 },
  };

  yield compareCosts('one status change', costOfChange, small, large);
}
