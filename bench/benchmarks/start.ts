import { startSandbox } from '@cluster-registration/sandbox';
import type { Ratio } from '../Benchmark';
import { median } from '../timeSideBySide';

const ROUNDS = 3;

async function secondsToStart(argoCd: boolean): Promise<number> {
  const startedAt = performance.now();
  const sandbox = await startSandbox({ argoCd });
  const seconds = (performance.now() - startedAt) / 1000;
  await sandbox.stop();
  return seconds;
}

/** What `npm start` does once all is installed, until it would print its address. */
export default async function* start(): AsyncIterable<Ratio> {
  // Builds the frontend, if that is stale.
  await secondsToStart(true);
  const simulated: number[] = [];
  const real: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    simulated.push(await secondsToStart(false));
    real.push(await secondsToStart(true));
  }
  yield {
    title: 'Starting the sandbox with Argo CD, against the sync simulator',
    unit: 's',
    numerator: { label: 'Argo CD', value: median(real) },
    denominator: { label: 'simulator', value: median(simulated) },
    target: { atMost: 1.5 },
  };
}
