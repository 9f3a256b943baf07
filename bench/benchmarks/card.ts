import { type Sandbox, startSandbox } from '@cluster-registration/sandbox';
import { type Browser, type Page, chromium } from '@playwright/test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ensureBrowser } from '../../scripts/setup/browser.mjs';
import type { Ratio } from '../Benchmark';

/** Six of the stock tab's polls, and no divisor of either side's period. */
const WRITES = 200;
const APART_MS = 307;
const ENTITY = '/catalog/default/resource/ledger-staging';
const XR = {
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name: 'ledger-staging', namespace: 'team-payments' },
};

type Sighting = { write: number; at: number };

/** Runs in the page. Notes each write that it shows, once the frame with it is drawn. */
function recordSightings(): void {
  const sightings: Sighting[] = [];
  Object.assign(window, { sightings });
  new MutationObserver(() => {
    const match = document.body.textContent?.match(/write-(\d+)\./);
    if (match) {
      const write = Number(match[1]);
      window.requestAnimationFrame(() =>
        setTimeout(() => sightings.push({ write, at: Date.now() })),
      );
    }
  }).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
  });
}

/** A write counts as shown once it, or a later one, is on the page. */
async function p95(page: Page, writtenAt: number[]): Promise<number> {
  await page.waitForFunction(
    `sightings.some(({ write }) => write === ${WRITES - 1})`,
  );
  const sightings: Sighting[] = await page.evaluate('sightings');
  const delays = writtenAt
    .map((at, index) => sightings.find(({ write }) => write >= index)!.at - at)
    .sort((a, b) => a - b);
  return delays[Math.ceil(delays.length * 0.95) - 1];
}

async function measure(sandbox: Sandbox, browser: Browser): Promise<Ratio> {
  // A window each: Chromium draws a tab that is behind another only once a second.
  const [ours, stock] = await Promise.all(
    [0, 1].map(() => browser.newPage({ baseURL: sandbox.state.portalUrl })),
  );
  [ours, stock].forEach(page => page.setDefaultTimeout(60_000));
  await ours.goto(ENTITY);
  await ours.getByText('*.ledger-staging.example.org').waitFor();
  await stock.goto(`${ENTITY}/kubernetes`);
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
  await ours.evaluate(recordSightings);
  await stock.evaluate(recordSightings);
  const writtenAt: number[] = [];
  for (let write = 0; write < WRITES; write++) {
    writtenAt.push(Date.now());
    await sandbox.kubernetes.client.patchStatus(XR, {
      fqdn: `write-${write}.example.org`,
    });
    await sleep(APART_MS);
  }
  return {
    title: `Status written → shown, p95 of ${WRITES} writes, the stock Kubernetes tab against the card`,
    unit: 'ms',
    numerator: { label: 'Kubernetes tab', value: await p95(stock, writtenAt) },
    denominator: { label: 'card', value: await p95(ours, writtenAt) },
    target: { atLeast: 100 },
  };
}

/** Both pages are open in one browser, and see the same writes. The clock starts before a write is sent. */
export default async function card(): Promise<Ratio[]> {
  const executablePath = await ensureBrowser();
  const sandbox = await startSandbox();
  let browser: Browser | undefined;
  try {
    browser = await chromium.launch({ executablePath });
    return [await measure(sandbox, browser)];
  } finally {
    await browser?.close();
    await sandbox.stop();
  }
}
