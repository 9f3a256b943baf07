import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { cardOf } from './support/card';
import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';

const LIST = '**/api/cluster-registration/resources?*';

async function open(page: Page, path: string) {
  await navigate(page, path);
  const fleet = page.getByRole('region', { name: 'Clusters' });
  return {
    fleet,
    names: fleet.locator('tbody th a'),
    row: (name: string) =>
      fleet
        .getByRole('row')
        .filter({ has: page.getByRole('link', { name, exact: true }) }),
  };
}

const formDataOf = (url: string | null) =>
  JSON.parse(new URL(url!, 'http://localhost').searchParams.get('formData')!);

test('the landing page shows the fleet, in light, dark and narrow', async ({
  page,
  capture,
}) => {
  const { fleet, row } = await open(page, '/');
  // Earlier tests may have left more clusters than the first page holds.
  await expect(fleet).toBeVisible();
  await navigate(page, '/clusters?size=100');
  await expect(row('legacy-reports')).toContainText(
    /Blocked.*Argo CD has no cluster Secret/,
  );
  await expect(row('refunds-staging')).toContainText(
    /Proposed.*Pull request #/,
  );
  await expect(row('gpu-lab')).toContainText('RancherCluster');
  await expect(row('checkout-prod')).toContainText(/Ready.*10\.31\.104\.\d/);
  await expectAccessible(fleet);
  await capture('fleet');

  await fleet.getByRole('tab', { name: 'Pools' }).click();
  await expect(row('10.31.104')).toContainText(/\d+ of \d+ \d+ free/);
  await expectAccessible(fleet);
  await capture('fleet-pools');

  await page.emulateMedia({ colorScheme: 'dark' });
  await fleet.getByRole('tab', { name: 'Components' }).click();
  await expect(
    row('ledger-staging').getByRole('img', { name: 'On, not checked' }),
  ).toHaveCount(3);
  await expect(fleet).toContainText(
    /components of \d+ clusters are not checked/,
  );
  await row('ledger-staging').getByRole('checkbox').check();
  await expectAccessible(fleet);
  await capture('fleet-components-dark');

  await page.setViewportSize({ width: 390, height: 844 });
  await fleet.getByRole('tab', { name: 'List' }).click();
  await expect(row('legacy-reports')).toContainText('Blocked');
  await expectAccessible(fleet);
  const table = await fleet
    .getByRole('table', { name: 'Clusters' })
    .boundingBox();
  expect(table!.x + table!.width).toBeLessThanOrEqual(390);
  await capture('fleet-narrow-dark');
});

test('filters work by keyboard, stay in the URL, and lead to a change', async ({
  page,
  capture,
}) => {
  const { fleet, names, row } = await open(page, '/clusters');
  await fleet.getByRole('searchbox').pressSequentially('-staging');
  await expect(names).toHaveText(['ledger-staging', 'refunds-staging']);
  await page.keyboard.press('Tab');
  await page.keyboard.type('paym');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/owner=group%3Adefault%2Fpayments/);
  await fleet
    .getByRole('textbox', { name: 'Component' })
    .pressSequentially('rollouts');
  await page.keyboard.press('Enter');
  await expect(names).toHaveText(['ledger-staging']);

  await page.reload();
  await expect(names).toHaveText(['ledger-staging']);
  await fleet.getByRole('button', { name: 'Blocked 0' }).press('Space');
  await expect(fleet).toContainText('No cluster matches');
  await page.goBack();
  await page.goBack();

  const ledger = 'fleet/cluster-registration/team-payments/ledger-staging';
  const change = fleet.getByRole('button', { name: 'Change selected' });
  await expect(row('refunds-staging').getByRole('checkbox')).toBeDisabled();
  await row('ledger-staging').getByRole('checkbox').press('Space');
  expect(formDataOf(await change.getAttribute('href'))).toEqual({
    resources: [ledger],
  });
  await capture('fleet-filtered');
  await fleet
    .getByRole('button', { name: 'Select all 2 that match' })
    .press('Enter');
  expect(formDataOf(await change.getAttribute('href'))).toEqual({
    filter: { search: '-staging', owner: ['group:default/payments'] },
  });

  await fleet
    .getByRole('button', { name: 'Actions for ledger-staging' })
    .press('Enter');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/decommission-cluster/);
  expect(formDataOf(page.url())).toEqual({ resource: ledger });
});

test('pages and the export follow the live fleet', async ({
  page,
  sandbox: { gitea, state },
  capture,
}) => {
  const { fleet, names } = await open(page, '/clusters?label=batch%3Dpaged');
  await expect(fleet).toContainText('No cluster matches');

  const files = Array.from({ length: 27 }, (_, index) => {
    const name = index ? `paged-${index}` : '1e3';
    const annotations = {
      'backstage.io/owner': 'payments',
      'kubernetes.io/description': '=1+1, "é"',
    };
    const manifest = {
      apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
      kind: 'ClusterRegistration',
      metadata: { name, namespace: 'team-payments', annotations },
      spec: { labels: { batch: 'paged' } },
    };
    return [`clusters/team-payments/${name}.yaml`, JSON.stringify(manifest)];
  });
  const { repo } = state.gitea;
  await gitea.client.commitFiles(repo, {
    newBranch: 'paged',
    files: Object.fromEntries(files),
  });
  const pull = await gitea.client.openPullRequest(repo, {
    head: 'paged',
    title: 'Many clusters',
  });
  try {
    await expect(names).toHaveCount(25);
    await fleet.getByRole('button', { name: 'Next page' }).click();
    await expect(names).toHaveText(['paged-25', 'paged-26']);
    await expectAccessible(fleet);
    await capture('fleet-paged');

    const downloading = page.waitForEvent('download');
    await fleet.getByRole('button', { name: 'Export CSV' }).click();
    const lines = readFileSync(await (await downloading).path(), 'utf8')
      .trimEnd()
      .split('\r\n');
    expect(lines).toHaveLength(28);
    expect(lines[0]).toMatch(/^\uFEFF"Name","Namespace"/);
    expect(lines[1]).toMatch(/^"'1e3","team-payments",.*,"'=1\+1, ""é""",/);
  } finally {
    await gitea.client.closePullRequest(repo, pull.number);
    await gitea.client.request('DELETE', `/repos/${repo}/branches/paged`);
  }
  await expect(fleet).toContainText('No cluster matches');
});

test('a file that cannot be read is listed, and blocks its cluster', async ({
  page,
  capture,
  cli,
  sandbox: { gitea, state },
}) => {
  const { repo } = state.gitea;
  const path = 'clusters/team-payments/checkout-prod.yaml';
  const text = (await gitea.client.readFile(repo, path))!;
  const place = `${path}:${text.split('\n').length}`;
  const push = (content: string) =>
    gitea.client.commitFiles(repo, { files: { [path]: content } });
  const { fleet, row } = await open(page, '/clusters?size=100');
  const { card, badge } = cardOf(page);
  await push(`${text}\tenv: dev\n`);
  try {
    await expect(fleet.getByRole('alert')).toContainText(place);
    await expect(row('checkout-prod')).toContainText(/Blocked.*cannot be read/);
    await expectAccessible(fleet);
    await capture('fleet-unreadable');

    await navigate(page, '/catalog/default/resource/checkout-prod');
    await expect(badge).toHaveText('Blocked');
    await expect(card).toContainText(place);
    await expect(card).toContainText('Indent with spaces.');
    await capture('card-unreadable');
    expect(await cli(['wait', 'checkout-prod'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(place),
    });
  } finally {
    await push(text);
  }
  await expect(badge).toHaveText('Registered');
});

test('S1: an outage shows as one, and clears without a reload', async ({
  page,
  capture,
}) => {
  await page.route(LIST, route => route.fulfill({ status: 503 }));
  const { fleet, row } = await open(page, '/clusters');
  await expect(fleet).toContainText('The clusters cannot be loaded');
  await page.unroute(LIST);
  await expect(row('checkout-prod')).toContainText('Ready');

  await page.route(LIST, route => route.abort());
  await expect(fleet.getByRole('alert').first()).toContainText(
    /out of date.*seconds? ago/,
  );
  await expect(row('checkout-prod')).toContainText('Ready (last known)');
  await capture('fleet-stale');
  await page.unroute(LIST);
  await expect(row('checkout-prod')).not.toContainText('last known');
});
