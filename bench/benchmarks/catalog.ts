import { waitFor } from '@cluster-registration/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ratio } from '../Benchmark';
import { type Fleet, startFleet } from '../support/startFleet';
import { variedRegistration } from '../support/variedRegistration';

const SIZE = 100;
const ROUNDS = 20;
const LIMIT = { label: 'the limit', value: 3_000 };

/** Each does its part, and returns when the clock started. */
const WAYS: Record<string, (fleet: Fleet, name: string) => Promise<number>> = {
  async 'Pull request opened'({ call, git }, name) {
    git.calls.length = 0;
    await call('/cluster-registration/requests', {
      name,
      owner: 'payments',
      spec: {},
    });
    const opened = git.calls.find(
      ({ method, path }) => method === 'POST' && path.endsWith('/pulls'),
    );
    if (!opened) {
      throw new Error(`No pull request was opened for ${name}.`);
    }
    return opened.answeredAt;
  },

  async 'XR created'({ sandbox }, name) {
    const { metadata, ...manifest } = variedRegistration(0, 'team-payments');
    const startedAt = performance.now();
    await sandbox.kubernetes.client.apply({
      ...manifest,
      metadata: { ...metadata, name },
    });
    return startedAt;
  },
};

async function timeToEntity(
  fleet: Fleet,
  way: string,
  name: string,
): Promise<number> {
  const startedAt = await WAYS[way](fleet, name);
  await waitFor(
    `the entity of ${name}`,
    () => fleet.call(`/catalog/entities/by-name/resource/default/${name}`),
    { timeoutMs: 120_000, intervalMs: 50 },
  );
  return performance.now() - startedAt;
}

/** From a pull request or an XR to its entity, as the catalog's API serves it. */
export default async function catalog(): Promise<Ratio[]> {
  const stops: (() => unknown)[] = [];
  try {
    const fleet = await startFleet(SIZE, stop => stops.unshift(stop));
    const ratios: Ratio[] = [];
    for (const [index, way] of Object.keys(WAYS).entries()) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        // The catalog polls once a second, and a round would always start at the same point of that.
        await sleep((1_000 * round) / ROUNDS);
        times.push(await timeToEntity(fleet, way, `timed-${index}-${round}`));
      }
      times.sort((a, b) => a - b);
      ratios.push({
        title: `${way} → entity in the catalog`,
        unit: 'ms',
        numerator: {
          label: `p95 of ${ROUNDS}`,
          value: times[Math.ceil(ROUNDS * 0.95) - 1],
        },
        denominator: LIMIT,
        target: { atMost: 1 },
      });
    }
    return ratios;
  } finally {
    for (const stop of stops) {
      await stop();
    }
  }
}
