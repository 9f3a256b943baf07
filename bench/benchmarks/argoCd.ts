import {
  type ResourceResponse,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { waitFor } from '@cluster-registration/sandbox';
import type { Figure, OnStop } from '../Benchmark';
import { compareCosts, heapAtRest } from '../support/fleet/backendFigures';
import { matrixFigure } from '../support/fleet/matrixFigure';
import { scaled } from '../support/scaled';
import {
  APPLICATIONS_EACH,
  applicationsOf,
  seedApplications,
  withComponents,
} from '../support/seedApplications';
import { NAMESPACE } from '../support/seedRegistered';
import { startBrowser } from '../support/startBrowser';
import { type Fleet, startFleet } from '../support/startFleet';

const CHANGES = 100;
const COMPONENT = 'security.kyverno';

/** The backend's CPU time for one change, from giving a child of a hundred clusters a new version. */
async function costOfChange(
  { sandbox, call, usage }: Fleet,
  round: number,
): Promise<number> {
  const version = `2.0.${round}`;
  const before = await usage('cpu');
  for (let index = 0; index < CHANGES; index++) {
    const [{ spec, status, ...child }] = applicationsOf(
      index,
      COMPONENT,
      version,
    );
    await sandbox.kubernetes.client.patch(child, { spec, status });
  }
  const last = `/cluster-registration/resources/fleet/${registrationProfile.id}/${NAMESPACE}/cluster-${CHANGES - 1}`;
  await waitFor('the last change', async () =>
    (await call<ResourceResponse>(last)).argoCd?.components.some(
      each => each.version === version,
    ),
  );
  return ((await usage('cpu')) - before) / CHANGES;
}

/** All that needs 10,000 clusters of ten Applications. No Argo CD runs: they are written as it would. */
export default async function* argoCd(onStop: OnStop): AsyncIterable<Figure> {
  const starting = [100, scaled(10_000)].map(size =>
    startFleet(size, onStop, { manifestOf: withComponents }),
  );
  // If one fails, the other must have finished starting before it can be stopped.
  await Promise.allSettled(starting);
  const [small, large] = await Promise.all(starting);

  // What reading Argo CD costs at any size, such as its compiled code, is in both.
  const [little, much] = await Promise.all(
    [small, large].map(async fleet => {
      const before = await heapAtRest(fleet);
      await seedApplications(fleet);
      return (await heapAtRest(fleet)) - before;
    }),
  );
  yield {
    title: 'The backend’s heap for each Application',
    unit: 'kB',
    value:
      (much - little) / (large.size - small.size) / APPLICATIONS_EACH / 1000,
    note: `from ${small.size} to ${large.label}, of ${APPLICATIONS_EACH} each`,
    target: { atMost: 1 },
  };
  yield compareCosts('one Application’s change', costOfChange, small, large);
  yield matrixFigure(large, await startBrowser(onStop));
}
