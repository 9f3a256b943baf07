import type { Sandbox } from '@cluster-registration/sandbox';
import type { Browser } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OnStop, Ratio } from '../Benchmark';
import { delaysOn, recordRenders } from '../support/renderTimes';
import { startBrowser } from '../support/startBrowser';
import { STOCK_TAB, startWithStockTab } from '../support/startWithStockTab';
import { p95 } from '../timeSideBySide';

/** Six of the stock tab's polls, and no divisor of either side's period. */
const WRITES = 200;
const APART_MS = 307;
const ENTITY = '/catalog/default/resource/ledger-staging';
const XR = {
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name: 'ledger-staging', namespace: 'team-payments' },
};

async function measure(sandbox: Sandbox, browser: Browser): Promise<Ratio> {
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
  await ours.evaluate(recordRenders);
  await stock.evaluate(recordRenders);
  const writtenAt: number[] = [];
  for (let write = 0; write < WRITES; write++) {
    writtenAt.push(Date.now());
    await sandbox.kubernetes.client.patchStatus(XR, {
      fqdn: `write-${write}.example.org`,
    });
    await sleep(APART_MS);
  }
  return {
    title:
      'Status written to shown, p95: the stock Kubernetes tab against the card',
    unit: 'ms',
    numerator: {
      label: 'Kubernetes tab',
      value: p95(await delaysOn(stock, writtenAt)),
    },
    denominator: { label: 'card', value: p95(await delaysOn(ours, writtenAt)) },
    target: { atLeast: 100 },
  };
}

/** Both pages are open in one browser, and see the same writes. The clock starts before a write is sent. */
export default async function* card(onStop: OnStop): AsyncIterable<Ratio> {
  const sandbox = await startWithStockTab(onStop);
  yield measure(sandbox, await startBrowser(onStop));
}
