import {
  type ResourceResponse,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { waitFor } from '@cluster-registration/sandbox';
import type { Ratio } from '../Benchmark';
import { NAMESPACE } from '../support/largeFleet/seedRegistered';
import {
  type MeteredPortal,
  startMeteredPortal,
} from '../support/largeFleet/startMeteredPortal';
import { timeFleetPage } from '../support/largeFleet/timeFleetPage';
import { variedRegistration } from '../support/variedRegistration';
import { median } from '../timeSideBySide';

const SMALL = 100;
const LARGE = Number(process.env.BENCH_FLEET_SIZE ?? 10_000);
const ROUNDS = 5;

/** The backend's CPU time for one change, from giving a hundred clusters a new address. */
async function costOfChange(
  { sandbox, get, usage }: MeteredPortal,
  round: number,
): Promise<number> {
  const ip = `10.250.0.${round}`;
  const before = await usage('cpu');
  for (let index = 0; index < SMALL; index++) {
    await sandbox.kubernetes.client.patchStatus(
      variedRegistration(index, NAMESPACE),
      { ip },
    );
  }
  const last = `/resources/fleet/${registrationProfile.id}/${NAMESPACE}/cluster-${SMALL - 1}`;
  await waitFor('the last change', async () =>
    (await get<ResourceResponse>(last)).summary?.facts.some(
      ({ value }) => value === ip,
    ),
  );
  return ((await usage('cpu')) - before) / SMALL;
}

async function measure(
  small: MeteredPortal,
  large: MeteredPortal,
): Promise<Ratio[]> {
  const growth = (await large.usage('heap')) - (await small.usage('heap'));

  const costs: number[][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    costs.push([
      await costOfChange(small, round),
      await costOfChange(large, round),
    ]);
  }
  // Round 0 only warms up.
  const cost = (index: number): number =>
    median(costs.slice(1).map(pair => pair[index]));

  const { list, firstRows, filter, search } = await timeFleetPage(
    large.sandbox.state,
    LARGE,
  );
  const againstList = (label: string, value: number): Ratio => ({
    title: `The fleet page with ${LARGE} clusters: ${label}`,
    unit: 'ms',
    numerator: { label, value },
    denominator: { label: 'one full list through the proxy', value: list },
    target: { atMost: 0.5 },
  });
  return [
    againstList('first rows', firstRows),
    againstList('a filter’s answer', filter),
    againstList('a search’s answer', search),
    {
      title: 'The backend’s heap for each cluster',
      unit: 'kB',
      numerator: {
        label: `from ${SMALL} to ${LARGE} clusters`,
        value: growth / (LARGE - SMALL) / 1000,
      },
      denominator: { label: 'allowed', value: 10 },
      target: { atMost: 1 },
    },
    {
      title: 'The backend’s CPU time for one status change',
      unit: 'ms',
      numerator: { label: `${LARGE} clusters`, value: cost(1) },
      denominator: { label: `${SMALL} clusters`, value: cost(0) },
      // The same, but for the noise between two processes.
      target: { atMost: 1.25 },
    },
  ];
}

/** The fleet page in a browser, and what a large fleet costs the backend. */
export default async function fleet(): Promise<Ratio[]> {
  const stops: (() => unknown)[] = [];
  const onStop = (stop: () => unknown): number => stops.unshift(stop);
  try {
    const starting = [SMALL, LARGE].map(size =>
      startMeteredPortal(size, onStop),
    );
    // If one fails, the other must have finished starting before it can be stopped.
    await Promise.allSettled(starting);
    return await measure(await starting[0], await starting[1]);
  } finally {
    for (const stop of stops) {
      await stop();
    }
  }
}
