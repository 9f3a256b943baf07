import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { openForm } from './support/navigate';

const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
const pathOf = name => `clusters/team-payments/${name}.yaml`;

const fileOf = (name, batch, kyverno = false) => `# Written by hand.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ${name}
  namespace: team-payments
  annotations: { backstage.io/owner: 'group:default/payments' }
spec:
  labels:
    batch: ${batch}
    example.org/tier: "gold"
  platform:
    network:
      ciliumLb: true # for the gateway
    security:
      kyverno: ${kyverno}
`;

function fleetOf({ gitea: { client }, state, kubernetes }) {
  const { repo } = state.gitea;
  const live = name =>
    kubernetes.client.get({
      apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
      kind: 'ClusterbookCluster',
      metadata: { name },
    });
  const open = async () =>
    (await client.listPullRequests(repo)).filter(({ title }) =>
      title.startsWith('Change '),
    );
  return {
    open,
    read: name => client.readFile(repo, pathOf(name)),
    write: files =>
      client.commitFiles(repo, {
        files: Object.fromEntries(
          Object.entries(files).map(([name, text]) => [pathOf(name), text]),
        ),
      }),
    registered: name =>
      expect
        .poll(async () => (await live(name))?.status?.ip, { timeout: 90_000 })
        .toBeTruthy(),
    async merge() {
      await expect.poll(open, { timeout: 90_000 }).toHaveLength(1);
      const [pull] = await open();
      await client.mergePullRequest(repo, pull.number);
      return pull;
    },
    expectLabel: (name, key, value) =>
      expect
        .poll(async () => (await live(name))?.spec.labels[key], {
          timeout: 90_000,
        })
        .toBe(value),
  };
}

const press = (page, name) =>
  page.getByRole('button', { name, exact: true }).click();

test('one cluster, from the form to the running resource', async ({
  page,
  sandbox,
  capture,
}) => {
  const fleet = fleetOf(sandbox);
  const name = 'change-one';
  const before = fileOf(name, 'one');
  await fleet.write({ [name]: before });
  await fleet.registered(name);
  await expect(async () => {
    await openForm(page, 'change-cluster', { resources: [refOf(name)] });
    await expect(page.getByText('Nothing has changed yet.')).toBeVisible();
    await expect(page.getByRole('radio', { name: '10.31.103' })).toBeDisabled({
      timeout: 1000,
    });
  }).toPass();
  await expect(page.getByText('The address pool cannot change')).toBeVisible();
  await press(page, 'Review');
  await expect(page.getByText('changes nothing').first()).toBeVisible();

  const toggle = page.getByRole('checkbox', {
    name: 'Load balancer',
    exact: true,
  });
  await toggle.uncheck();
  await expect(page.getByRole('figure', { name: /the diff/ })).toContainText(
    '+      ciliumLb: false # for the gateway',
  );
  await expect(
    page.getByText('Argo CD deletes its workloads').last(),
  ).toBeVisible();
  await press(page, 'Review');
  await expect(page.getByText('needs your confirmation').first()).toBeVisible();
  await page.getByRole('checkbox', { name: 'Yes, delete them' }).check();
  await capture('change-1-one');
  await expectAccessible(page.locator('[data-sticky-preview]'));
  await press(page, 'Review');
  await expect(page.getByRole('row', { name: 'Changes' })).toContainText(
    'spec.platform.network.ciliumLb: true → false',
  );
  await capture('change-2-review');

  // Someone else gets in first.
  const theirs = before.replace('"gold"', 'silver');
  await fleet.write({ [name]: theirs });
  await press(page, 'Open pull request');
  await expect(page.getByText('Follow its status')).toBeVisible();
  await capture('change-3-submitted');
  await fleet.merge();
  expect(await fleet.read(name)).toBe(
    theirs.replace('ciliumLb: true', 'ciliumLb: false'),
  );
  await fleet.expectLabel(name, 'network-platform/cilium-lb', 'false');
});

test('many clusters, picked or filtered, in one pull request', async ({
  page,
  sandbox,
  capture,
}) => {
  const fleet = fleetOf(sandbox);
  const tooLong = 'change-many-with-too-long-a-name';
  await fleet.write({
    'change-many-1': fileOf('change-many-1', 'many'),
    'change-many-2': fileOf('change-many-2', 'many'),
    'change-many-3': fileOf('change-many-3', 'many', true),
    [tooLong]: fileOf(tooLong, 'many'),
  });
  await fleet.registered('change-many-1');
  const row = name => page.getByRole('row', { name });

  await openForm(page, 'change-cluster');
  for (const name of ['change-many-1', 'change-many-2']) {
    await page.getByRole('textbox', { name: 'Clusters' }).fill(name);
    await page.getByRole('option', { name }).click();
  }
  await expect(row('change-many-2')).toContainText('Already so');
  await capture('change-4-picked');

  await openForm(page, 'change-cluster', { filter: { label: ['batch=many'] } });
  await page.getByLabel('Add a component or field').fill('kyverno');
  await page.getByRole('option', { name: 'Kyverno' }).click();
  await expect(row('change-many-1')).toContainText('Changed');
  await expect(row('change-many-3')).toContainText('Already so');
  await expect(row(tooLong)).toContainText('Refused');
  await press(page, 'Review');
  await expect(
    page.getByText('1 of 4 cannot be changed').first(),
  ).toBeVisible();
  await page.getByRole('checkbox', { name: 'without the refused' }).check();
  // The bar gets its role only after a delay, so its absence would prove nothing.
  await expect(page.getByTestId('progress')).toHaveCount(0);
  await capture('change-5-many');
  await expectAccessible(page.locator('[data-wide-preview]'));

  // One more comes to need the change, and is shown before anything is proposed.
  await fleet.write({ 'change-many-4': fileOf('change-many-4', 'many') });
  await press(page, 'Review');
  await expect(page.getByText('needs another look').first()).toBeVisible();
  await expect(row('change-many-4')).toContainText('Changed');
  await capture('change-5-outdated');
  await expect(async () => {
    await press(page, 'Review');
    await expect(row('What happens next')).toBeVisible({ timeout: 5000 });
  }).toPass();
  await capture('change-6-review');
  await press(page, 'Open pull request');
  await expect(
    page.getByText('3 changed, 1 already so, 1 refused'),
  ).toBeVisible();

  expect((await fleet.merge()).title).toBe('Change 3 clusters');
  await fleet.expectLabel('change-many-2', 'security-platform/kyverno', 'true');
});

test('clusterreg set, in waves, until all run with it', async ({
  cli,
  sandbox,
}) => {
  const fleet = fleetOf(sandbox);
  const names = ['change-cli-1', 'change-cli-2'];
  await fleet.write(Object.fromEntries(names.map(n => [n, fileOf(n, 'cli')])));
  await fleet.registered(names[1]);

  const off = [refOf(names[0]), 'platform.network.ciliumLb=false'];
  const [dryRun, unconfirmed] = await Promise.all([
    cli(['set', ...off, '--dry-run']),
    cli(['set', ...off]),
  ]);
  expect(dryRun.code, dryRun.stderr).toBe(0);
  expect(dryRun.stdout).toContain('\n+      ciliumLb: false # for the gateway');
  expect(unconfirmed.code).toBe(1);
  expect(unconfirmed.stderr).toContain('Add --confirm');
  expect(await fleet.open()).toEqual([]);

  // F7: the scaffolder evaluates none of it.
  const note = '${{ secrets.token }} {% for i in range(9) %}x{% endfor %}';
  const running = cli([
    'set',
    ...['--label', 'batch=cli', '--wave-size', '1', '--wait', '--json'],
    ...['platform.security.kyverno=true', `annotations.note=${note}`],
    ...['--unset', 'labels.example.org/tier'],
  ]);
  for (const name of names) {
    expect((await fleet.merge()).title).toBe(`Change cluster ${name}`);
  }
  const { code, stdout, stderr } = await running;
  expect(code, stderr).toBe(0);
  expect(stderr).toContain(
    "kubectl label secret cluster-change-cli-1 --namespace argocd 'example.org/tier-'",
  );
  expect(JSON.parse(stdout)).toMatchObject({
    result: 'created',
    pullRequests: names.map(name => ({
      entityRefs: [`resource:default/${name}`],
    })),
  });
  expect(await fleet.read(names[1])).toContain(note);
  expect(await fleet.read(names[1])).not.toContain('tier');
  await fleet.expectLabel(names[1], 'security-platform/kyverno', 'true');
});
