import {
  type Portal,
  type Sandbox,
  type StockApp,
  startSandbox,
  startStockApp,
  waitFor,
} from '@cluster-registration/sandbox';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Figure, OnStop } from '../Benchmark';
import { formatAmount } from '../report';
import { SHOWN, cardFigures } from '../support/peer/cardFigures';
import { preparePeerApp } from '../support/peer/preparePeerApp';
import { preparePeerCluster } from '../support/peer/preparePeerCluster';
import {
  entitiesAmong,
  entityRefsOf,
  timeToEntities,
} from '../support/peer/timeToEntities';
import { startBrowser } from '../support/startBrowser';
import { untilQuiet } from '../support/untilQuiet';
import { p95 } from '../timeSideBySide';

const PATIENCE_MS = 30_000;

/** The XRs are spread evenly over the ingestor's period, and over the catalog's own of a second. */
const SETTINGS = [
  {
    name: 'every 10 s, as in their guide',
    frequency: 10,
    count: 20,
    apartMs: 550,
  },
  { name: 'tuned to every second', frequency: 1, count: 20, apartMs: 550 },
  {
    name: 'every 600 s, their default',
    frequency: undefined,
    count: 1,
    apartMs: 0,
  },
];

function appFolder(onStop: OnStop): string {
  if (process.env.BENCH_APP) {
    return resolve(process.env.BENCH_APP);
  }
  const folder = mkdtempSync(join(tmpdir(), 'bench-peer-'));
  onStop(() => rmSync(folder, { recursive: true }));
  return join(folder, 'app');
}

function startBoth(
  app: StockApp,
  sandbox: Sandbox,
  frequency?: number,
): Promise<Portal> {
  return startStockApp(app, sandbox, {
    kubernetesIngestor: {
      components: { taskRunner: { frequency } },
      crossplane: {
        claims: { ingestAllClaims: true },
        // It needs to know the XRDs. Making templates of them would only slow it down.
        xrds: { ingestAllXRDs: true, enabled: false },
      },
    },
  });
}

async function entityFigure(
  sandbox: Sandbox,
  { name, frequency, count, apartMs }: (typeof SETTINGS)[number],
): Promise<Figure> {
  await waitFor(
    'both providers to have read the cluster',
    async () =>
      (await entitiesAmong(sandbox, entityRefsOf(SHOWN.metadata.name)))
        .length === 2,
    { timeoutMs: 120_000, intervalMs: 500 },
  );
  await untilQuiet();
  const names = Array.from(
    { length: count },
    (_, index) => `timed-${frequency ?? 'default'}-${index}`,
  );
  const times = await timeToEntities(sandbox, names, {
    apartMs,
    patienceMs: PATIENCE_MS,
  });
  const [ours, theirs] = [times.ours, times.theirs].map(
    each => p95(each) / 1000,
  );
  if (ours === Infinity) {
    throw new Error('Our own entities did not come.');
  }
  return theirs === Infinity
    ? {
        title: `XR created to TeraSky’s entity, reading ${name}`,
        unit: 's',
        value: PATIENCE_MS / 1000,
        gaveUp: true,
        note: `ours: ${formatAmount(ours, 's')}`,
      }
    : {
        title: `XR created to entity, p95: TeraSky’s, reading ${name}, against ours`,
        unit: 's',
        numerator: { label: 'theirs', value: theirs },
        denominator: { label: 'ours', value: ours },
      };
}

/** TeraSky's Crossplane plugins and ours, in one stock app, on the same XRs. */
export default async function* peer(onStop: OnStop): AsyncIterable<Figure> {
  const app = await preparePeerApp(appFolder(onStop));
  const sandbox = await startSandbox({ portal: false });
  onStop(sandbox.stop);
  await Promise.all(Object.values(sandbox.simulators).map(each => each.stop()));
  await preparePeerCluster(sandbox.kubernetes.client);

  for (const setting of SETTINGS) {
    const portal = await startBoth(app, sandbox, setting.frequency);
    onStop(portal.stop);
    yield entityFigure(sandbox, setting);
    if (setting === SETTINGS[0]) {
      yield* cardFigures(sandbox, await startBrowser(onStop));
    }
    await portal.stop();
  }
}
