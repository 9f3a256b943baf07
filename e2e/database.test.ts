import { ApiJourney } from './apis/ApiJourney';
import { cardOf } from './support/card';
import { expect, test } from './support/fixtures';

const orders = {
  apiVersion: 'data.example.org/v1alpha1',
  kind: 'Database',
  metadata: { name: 'orders', namespace: 'team-payments' },
};

test('a database, from its form to its deletion', async ({
  page,
  sandbox,
  cli,
  capture,
}) => {
  const journey = new ApiJourney(page, sandbox);
  await journey.start('database', 'orders');
  await journey.select('Engine', 'postgres');
  await journey.select('Version', '16');
  await journey.fill({ 'Storage in GiB': '50' });
  await capture('database-form');
  await journey.submit();
  const { card, badge } = cardOf(page);
  await expect(badge).toHaveText('Proposed');

  expect((await journey.merge(orders)).spec).toMatchObject({
    engine: 'postgres',
    version: '16',
    storageGiB: 50,
  });
  await expect(badge).toHaveText('Ready');
  await expect(card).toContainText('.rds.example.org');
  await capture('database-card');

  await card.getByRole('link', { name: 'Change' }).click();
  await expect(page.getByText('The engine is fixed at creation')).toBeVisible();
  await journey.fill({ 'Storage in GiB': '30' });
  await expect(page.getByText('Storage cannot go down').first()).toBeVisible();
  await capture('database-change');
  await journey.fill({ 'Storage in GiB': '60' });
  await expect(page.getByText('This cannot be undone')).toBeVisible();
  await capture('database-one-way');
  const planned = await cli([
    'set',
    'orders',
    'version=17',
    'size=large',
    '--dry-run',
  ]);
  expect(planned.stdout + planned.stderr).toMatch(
    /restarts at once[^]*This cannot be undone/,
  );
  const older = await cli(['set', 'orders', 'version=15']);
  expect([older.code, older.stderr]).toEqual([
    1,
    expect.stringContaining('The version cannot go down'),
  ]);
  expect(await journey.openPullRequests('orders')).toEqual([]);

  const going = await cli(['decommission', 'orders', '--confirm=orders']);
  expect(going.stderr).toContain('A last snapshot stays');
  const { gitea, state, kubernetes } = sandbox;
  await gitea.client.mergePullRequest(
    state.gitea.repo,
    Number(going.stdout.match(/pulls\/(\d+)/)[1]),
  );
  await expect.poll(() => kubernetes.client.get(orders)).toBeUndefined();
});
