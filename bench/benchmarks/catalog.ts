import { waitFor } from '@cluster-registration/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Amount, OnStop } from '../Benchmark';
import { type Fleet, startFleet } from '../support/startFleet';
import { variedRegistration } from '../support/variedRegistration';
import { p95 } from '../timeSideBySide';

const SIZE = 100;
const ROUNDS = 20;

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
export default async function* catalog(onStop: OnStop): AsyncIterable<Amount> {
  const fleet = await startFleet(SIZE, onStop);
  for (const [index, way] of Object.keys(WAYS).entries()) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      // The catalog polls once a second, and a round would always start at the same point of that.
      await sleep((1_000 * round) / ROUNDS);
      times.push(await timeToEntity(fleet, way, `timed-${index}-${round}`));
    }
    yield {
      title: `${way} to entity in the catalog, p95`,
      unit: 's',
      value: p95(times) / 1000,
      target: { atMost: 3 },
    };
  }
}
