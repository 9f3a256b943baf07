import type { Figure, OnStop } from '../Benchmark';
import { backendFigures } from '../support/fleet/backendFigures';
import { pageFigures } from '../support/fleet/pageFigures';
import { requestFigures } from '../support/fleet/requestFigures';
import { scaled } from '../support/scaled';
import { startBrowser } from '../support/startBrowser';
import { startFleet } from '../support/startFleet';

/** All that needs 10,000 clusters, as making them is what takes the time. */
export default async function* fleet(onStop: OnStop): AsyncIterable<Figure> {
  const starting = [10, 100, scaled(10_000)].map(size =>
    startFleet(size, onStop),
  );
  // If one fails, the others must have finished starting before they can be stopped.
  await Promise.allSettled(starting);
  const [ten, hundred, large] = await Promise.all(starting);

  yield* backendFigures(hundred, large);
  yield* await pageFigures(large, await startBrowser(onStop));
  // Last, as it adds clusters.
  yield* requestFigures(ten, large);
}
