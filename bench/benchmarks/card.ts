import type { ResourceResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type Sandbox,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import type { Browser, Page } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OnStop, Ratio } from '../Benchmark';
import { callPortal } from '../support/callPortal';
import { delaysOn, recordRenders } from '../support/renderTimes';
import { scaled } from '../support/scaled';
import { startBrowser } from '../support/startBrowser';
import { STOCK_TAB, startWithStockTab } from '../support/startWithStockTab';
import { p95 } from '../timeSideBySide';

/** Six of the stock tab's polls, and no divisor of either side's period. */
const WRITES = scaled(200);
const APART_MS = 307;
const ENTITY = '/catalog/default/resource/ledger-staging';
const XR = {
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name: 'ledger-staging', namespace: 'team-payments' },
};

const SHAPE = { shape: 'parent', env: 'staging' } as const;
const RESOURCE =
  '/cluster-registration/resources/fleet/cluster-registration/team-payments/ledger-staging';

/** Gives the cluster healthy components, each a parent with a child. Resolves to their ids. */
async function installComponents({
  state,
  kubernetes,
}: Sandbox): Promise<string[]> {
  const { argoCd } = await callPortal<ResourceResponse>(state, RESOURCE);
  const ids = argoCd!.components.map(({ id }) => id);
  for (const manifest of ids.flatMap(id => [
    writtenSet(id, 'parent'),
    ...writtenApplications(XR.metadata.name, id, 'healthy', SHAPE),
  ])) {
    await kubernetes.client.apply(manifest);
  }
  return ids;
}

/** The p95 on each page. A write must put `write-N.` there. */
async function timeWrites(
  pages: Page[],
  write: (text: string) => Promise<unknown>,
): Promise<number[]> {
  await Promise.all(pages.map(page => page.evaluate(recordRenders)));
  const writtenAt: number[] = [];
  for (let count = 0; count < WRITES; count++) {
    writtenAt.push(Date.now());
    await write(`write-${count}.example.org`);
    await sleep(APART_MS);
  }
  return Promise.all(
    pages.map(async page => p95(await delaysOn(page, writtenAt))),
  );
}

async function measure(sandbox: Sandbox, browser: Browser): Promise<Ratio[]> {
  const { client } = sandbox.kubernetes;
  const [component] = await installComponents(sandbox);
  // A window each: Chromium draws a tab that is behind another only once a second.
  const [ours, stock] = await Promise.all(
    [0, 1].map(() => browser.newPage({ baseURL: sandbox.state.portalUrl })),
  );
  [ours, stock].forEach(page => page.setDefaultTimeout(60_000));
  await ours.goto(ENTITY);
  await ours.getByText('*.ledger-staging.example.org').waitFor();
  await stock.goto(STOCK_TAB);
  await stock
    .getByRole('button', { name: /^management/ })
    .first()
    .press('Enter');
  await stock
    .getByRole('button', { name: /ledger-staging/ })
    .first()
    .press('Enter');
  await stock.getByText('*.ledger-staging.example.org').waitFor();

  // It would write the status back.
  await sandbox.simulators.compose.stop();
  const [status, tab] = await timeWrites([ours, stock], fqdn =>
    client.patchStatus(XR, { fqdn }),
  );

  await client.patchStatus(XR, { fqdn: 'done.example.org' });
  await ours.reload({ waitUntil: 'commit' });
  // A long poll that ends with no change shows that the page is at rest.
  await ours.waitForResponse(/\?after=/);
  await ours.getByText('done.example.org').waitFor();
  const [child] = writtenApplications(
    XR.metadata.name,
    component,
    'healthy',
    SHAPE,
  );
  const [application] = await timeWrites([ours], message =>
    client.patch(child, {
      status: {
        sync: { status: 'OutOfSync' },
        operationState: { phase: 'Failed', message },
      },
    }),
  );

  const against = (what: string, value: number, atLeast: number): Ratio => ({
    title: `${what} written to shown, p95: the stock Kubernetes tab against the card`,
    unit: 'ms',
    numerator: { label: 'Kubernetes tab', value: tab },
    denominator: { label: 'card', value },
    target: { atLeast },
  });
  return [
    against('Status', status, 100),
    against('An Application’s status', application, 50),
  ];
}

/** Both pages are open in one browser, and see the same writes to the XR. The clock starts before a write is sent. */
export default async function* card(onStop: OnStop): AsyncIterable<Ratio> {
  const sandbox = await startWithStockTab(onStop);
  yield* await measure(sandbox, await startBrowser(onStop));
}
