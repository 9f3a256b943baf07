import type { Resource, Sandbox } from '@cluster-registration/sandbox';
import type { Browser, Locator, Page } from '@playwright/test';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Figure } from '../../Benchmark';
import { formatAmount } from '../../report';
import { p95, timeSideBySide } from '../../timeSideBySide';
import { delaysOn, recordRenders } from '../renderTimes';

export const SHOWN = {
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name: 'ledger-staging', namespace: 'team-payments' },
};

const WRITES = 30;
const APART_MS = 1_000;
const SCREENSHOTS = join(__dirname, '../../../.test-results/screenshots');

/** Their card shows the Ready condition as a green or a red icon. */
function readyIcon(page: Page, ready: boolean): Locator {
  const colour = ready ? 'rgb(76, 175, 80)' : 'rgb(244, 67, 54)';
  return page.locator(`h6:text-is("Ready") + p svg[style*="${colour}"]`);
}

async function openEntity(
  browser: Browser,
  { state }: Sandbox,
  kind: string,
): Promise<Page> {
  const page = await browser.newPage({ baseURL: state.portalUrl });
  page.setDefaultTimeout(90_000);
  await page.goto(`/catalog/default/${kind}/${SHOWN.metadata.name}`);
  await page.getByRole('button', { name: 'Enter' }).click();
  return page;
}

/** Each write has the XR not ready, for their card, and with a new FQDN, for ours. */
async function writeStatuses({
  kubernetes: { client },
}: Sandbox): Promise<number[]> {
  const before = (await client.get<Resource>(SHOWN))!.status as {
    conditions: { type: string }[];
  };
  const conditions = before.conditions.map(each =>
    each.type === 'Ready'
      ? { ...each, status: 'False', reason: 'Unavailable' }
      : each,
  );
  const writtenAt: number[] = [];
  for (let write = 0; write < WRITES; write++) {
    writtenAt.push(Date.now());
    await client.patchStatus(SHOWN, {
      conditions,
      fqdn: `write-${write}.example.org`,
    });
    await sleep(APART_MS);
  }
  return writtenAt;
}

/** Both cards, in a window each, on one XR. */
export async function* cardFigures(
  sandbox: Sandbox,
  browser: Browser,
): AsyncIterable<Figure> {
  const ours = await openEntity(browser, sandbox, 'resource');
  const theirs = await openEntity(browser, sandbox, 'component');
  await ours.getByText('*.ledger-staging.example.org').waitFor();
  await readyIcon(theirs, true).waitFor();
  await theirs.screenshot({ path: join(SCREENSHOTS, 'peer-card.png') });

  await ours.evaluate(recordRenders);
  const noticing = readyIcon(theirs, false)
    .waitFor({ timeout: WRITES * APART_MS })
    .then(Date.now, () => undefined);
  const writtenAt = await writeStatuses(sandbox);
  const noticedAt = await noticing;
  yield {
    title: 'Status written to shown on TeraSky’s card',
    unit: 's',
    value: (noticedAt ? noticedAt - writtenAt[0] : WRITES * APART_MS) / 1000,
    gaveUp: !noticedAt,
    note: `ours, p95: ${formatAmount(p95(await delaysOn(ours, writtenAt)), 'ms')}`,
  };

  const reload = (page: Page, awaited: Locator) => async (): Promise<void> => {
    await page.reload({ waitUntil: 'commit' });
    await awaited.waitFor();
  };
  const times = await timeSideBySide(
    {
      ours: reload(ours, ours.getByText(`write-${WRITES - 1}.`).first()),
      theirs: reload(theirs, readyIcon(theirs, false)),
    },
    3,
  );
  await Promise.all([ours.close(), theirs.close()]);
  yield {
    title: 'A reload to the status shown: TeraSky’s card against ours',
    unit: 'ms',
    numerator: { label: 'theirs', value: times.theirs },
    denominator: { label: 'ours', value: times.ours },
  };
}
