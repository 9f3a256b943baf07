import { waitFor } from '@cluster-registration/sandbox';
import { maxBy } from 'lodash';
import type { Figure, OnStop } from '../Benchmark';
import { formatAmount } from '../report';
import { type Cost, costOf } from '../support/busy/costOf';
import { seedBusy } from '../support/busy/seedBusy';
import {
  type BusyFleet,
  type Measure,
  changeFigures,
  requestFigures,
} from '../support/busy/targetFigures';
import { waysIn } from '../support/busy/waysIn';
import { check } from '../support/fleet/requestFigures';
import { scaled } from '../support/scaled';
import { type Fleet, startFleet } from '../support/startFleet';
import { timeSideBySide } from '../timeSideBySide';

const USUAL = { size: 200, pulls: 17 };
const LARGE = { size: scaled(2_000), pulls: Math.max(30, scaled(128)) };
const ROUNDS = 3;

type ColdStart = {
  checkMs: number;
  answer: string;
  stall: number;
  paths: string[];
};

async function watchStart(fleet: Fleet): Promise<ColdStart> {
  await fleet.usage('stall');
  const startedAt = performance.now();
  const answer = await check(fleet, 0).then(
    () => 'it was ready',
    (error: Error) => {
      if (!error.message.includes('is still reading')) {
        throw error;
      }
      return 'it said that it is not ready';
    },
  );
  const checkMs = performance.now() - startedAt;
  await waitFor(
    'the first read',
    async () =>
      (
        await fleet.call<{ complete: boolean }>(
          '/cluster-registration/resources?limit=0',
        )
      ).complete,
    { timeoutMs: 600_000, intervalMs: 250 },
  );
  const paths = fleet.git.calls.map(({ path }) => path);
  return { checkMs, answer, paths, stall: await fleet.usage('stall') };
}

function* startFigures(
  { checkMs, answer, paths }: ColdStart,
  { label, pulls }: BusyFleet,
): Iterable<Figure> {
  yield {
    title: `Archives for a cold start with ${label}`,
    unit: '',
    value: paths.filter(path => path.includes('/archive/')).length,
    target: { atMost: 1 },
  };
  yield {
    title: 'All its calls, against its open pull requests',
    unit: '',
    numerator: { label: 'calls', value: paths.length },
    denominator: { label: 'pull requests', value: pulls },
    target: { atMost: 1.2 },
  };
  yield {
    title: 'A form’s check meanwhile',
    unit: 'ms',
    value: checkMs,
    note: answer,
  };
}

function describe({ label }: Fleet, { calls, bytes, cpu }: Cost): string {
  return `${label} (${calls} calls, ${formatAmount(bytes / 1000, 'kB')}, ${formatAmount(cpu, 'ms')} of CPU)`;
}

/** Every flow in a repository with other people's pull requests, at a usual size and at ten times that. */
export default async function* busy(onStop: OnStop): AsyncIterable<Figure> {
  let cold: ColdStart | undefined;
  const fleets: BusyFleet[] = [];
  for (const { size, pulls } of [USUAL, LARGE]) {
    const fleet = await startFleet(size, onStop, {
      seed: sandbox => seedBusy(sandbox, pulls),
      onStart: async started => void (cold = await watchStart(started)),
    });
    fleets.push({ ...fleet, pulls });
  }
  const [usual, large] = fleets;
  yield* startFigures(cold!, large);

  const stalls = [{ label: 'the cold start', value: cold!.stall }];
  const measuring =
    (label: string): Measure =>
    async (...args) => {
      const cost = await costOf(...args);
      stalls.push({ label, value: cost.stall });
      return cost;
    };
  const ways = [await waysIn(usual, onStop), await waysIn(large, onStop)];
  for (const [flow, offered] of Object.entries(ways[0])) {
    for (const way of Object.keys(offered) as (keyof typeof offered)[]) {
      const measure = measuring(`${flow} by ${way}`);
      const few = await measure(usual, ways[0][flow][way]!, ROUNDS);
      const many = await measure(large, ways[1][flow][way]!, ROUNDS);
      yield {
        title: `${flow} by ${way}`,
        unit: 'ms',
        numerator: { label: describe(large, many), value: many.ms },
        denominator: { label: describe(usual, few), value: few.ms },
      };
    }
  }
  yield* requestFigures(fleets, measuring('a request'));
  // Last, as it leaves pull requests of ours open, which every refresh looks at.
  yield* changeFigures(large, measuring('a plan'));

  const { ordinary } = await timeSideBySide(
    { ordinary: round => check(large, round) },
    30,
  );
  for (const each of [stalls[0], maxBy(stalls.slice(1), 'value')!]) {
    yield {
      title: `The event loop’s longest stall ${each === stalls[0] ? 'at the start' : 'in any flow'}, against a form’s check`,
      unit: 'ms',
      numerator: each,
      denominator: { label: 'check', value: ordinary },
      target: { atMost: 10 },
    };
  }
}
