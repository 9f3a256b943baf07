import { KINDS, refTo } from '@cluster-registration/sandbox';
import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { navigate, openForm } from './support/navigate';

const secretOf = name => refTo(KINDS.secret, `cluster-${name}`, 'argocd');
const booked = name => refTo(KINDS.clusterbookCluster, name);

async function openPulls({ gitea, state }, name) {
  const pulls = await gitea.client.listPullRequests(state.gitea.repo, 'open');
  return pulls.filter(({ title }) => title.includes(`cluster ${name}`));
}

/** Merges the next pull request about a cluster, and returns it. */
async function mergeNext(sandbox, name) {
  await expect
    .poll(() => openPulls(sandbox, name), { timeout: 60_000 })
    .toHaveLength(1);
  const [pull] = await openPulls(sandbox, name);
  await sandbox.gitea.client.mergePullRequest(
    sandbox.state.gitea.repo,
    pull.number,
  );
  return pull;
}

async function register({ cli, manifestFile, sandbox }, name, spec, ...flags) {
  const request = cli([
    'request',
    manifestFile(name, spec),
    '--wait',
    '--json',
    ...flags,
  ]);
  await mergeNext(sandbox, name);
  const { code, stderr } = await request;
  expect(code, stderr).toBe(0);
  return sandbox.kubernetes.client.get(booked(name));
}

const holders = async ({ environment }) =>
  (
    await fetch(
      `${environment.CLUSTERBOOK_URL}/api/v1/networks/10.31.103/ips`,
    ).then(answer => answer.json())
  ).map(({ cluster }) => cluster);

test('deregisters from the card, one step at a time', async ({
  page,
  capture,
  cli,
  manifestFile,
  sandbox,
}) => {
  const name = 'retiring';
  const { client } = sandbox.kubernetes;
  const platform = { network: { ciliumLb: true }, security: { kyverno: true } };
  const { status } = await register({ cli, manifestFile, sandbox }, name, {
    platform,
  });
  expect(await holders(sandbox)).toContain(name);

  await navigate(page, `/catalog/default/resource/${name}`);
  await page.getByRole('link', { name: 'Decommission' }).click();
  const choice = page.getByRole('radio', { name: 'Deregister and release' });
  await choice.check();
  await expect(page.getByText(`${status.ip} is released`)).toBeVisible();
  await expect(
    page.getByText('Left running, unmanaged: Kyverno'),
  ).toBeVisible();
  await capture('decommission-choice');
  await expectAccessible(page.locator('form'));

  const confirm = page.getByLabel(`Type ${name} to go ahead`);
  const submit = async () => {
    await confirm.fill(name);
    await page.getByRole('button', { name: 'Review' }).click();
    await expect(
      page.getByRole('row', { name: 'What will happen' }),
    ).toContainText(`${status.ip} is released`);
    await capture('decommission-review');
    await page.getByRole('button', { name: 'Open pull request' }).click();
    await expect(page.getByText('View the pull request')).toBeVisible();
  };
  await confirm.fill('retirin');
  await page.getByRole('button', { name: 'Review' }).click();
  await expect(page.getByText(`does not match. Type ${name}.`)).toBeVisible();
  await submit();

  await sandbox.simulators.sync.stop();
  try {
    expect((await mergeNext(sandbox, name)).title).toContain(
      'switch the components off',
    );
    await openForm(page, 'decommission-cluster', {
      resource: `fleet/cluster-registration/team-payments/${name}`,
    });
    await choice.check();
    await expect(page.getByText('waits for the GitOps tool')).toBeVisible();
    await capture('decommission-waiting');
    const early = await cli([
      'decommission',
      name,
      '--mode=deregister',
      `--confirm=${name}`,
      '--json',
    ]);
    expect(JSON.parse(early.stdout)).toMatchObject({
      result: 'unchanged',
      pullRequests: [],
      finished: false,
    });
  } finally {
    await sandbox.simulators.sync.start();
  }
  await expect(page.locator('[data-step=allow-deletion]')).toHaveAttribute(
    'data-state',
    'due',
  );
  expect(
    (await client.get(secretOf(name))).metadata.labels[
      'network-platform/cilium-lb'
    ],
  ).toBe('false');
  await submit();

  // Someone else takes over, and need not say the mode.
  const rest = cli(['decommission', name, `--confirm=${name}`, '--wait']);
  await expect
    .poll(async () => (await openPulls(sandbox, name))[0]?.body)
    .toContain('user:default/guest');
  expect((await mergeNext(sandbox, name)).title).toContain(
    'allow deletion and release',
  );
  expect((await mergeNext(sandbox, name)).title).toContain(
    'remove its manifest',
  );
  const { code, stderr } = await rest;
  expect(code, stderr).toBe(0);
  expect(await client.get(booked(name))).toBeUndefined();
  expect(await client.get(secretOf(name))).toBeUndefined();
  expect(await holders(sandbox)).not.toContain(name);
});

test('an ephemeral cluster goes in one pull request, unless it is to be kept', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  const { client } = sandbox.kubernetes;
  const [, kept] = await Promise.all(
    ['short-lived', 'let-go'].map(name =>
      register({ cli, manifestFile, sandbox }, name, {}, '--preset=ephemeral'),
    ),
  );

  const unconfirmed = await cli(['decommission', 'short-lived']);
  expect(unconfirmed.code).toBe(2);
  expect(unconfirmed.stderr).toMatch(/is released[^]*--confirm short-lived/);

  const going = cli([
    'decommission',
    'short-lived',
    '--confirm=short-lived',
    '--wait',
    '--json',
  ]);
  const keeping = cli([
    'decommission',
    'let-go',
    '--confirm=let-go',
    '--wait',
    '--mode=keep',
  ]);
  await mergeNext(sandbox, 'short-lived');
  expect((await mergeNext(sandbox, 'let-go')).title).toContain(
    'deletion is off',
  );
  await mergeNext(sandbox, 'let-go');

  expect(JSON.parse((await going).stdout)).toMatchObject({
    finished: true,
    mode: 'deregister',
    pullRequests: [expect.anything()],
  });
  expect(await client.get(booked('short-lived'))).toBeUndefined();
  expect((await keeping).code).toBe(0);
  expect(await client.get(booked('let-go'))).toMatchObject({
    metadata: { uid: kept.metadata.uid },
    status: { ip: kept.status.ip },
  });
  expect(await client.get(secretOf('let-go'))).toBeDefined();
  expect(
    (await holders(sandbox)).filter(name =>
      /^(short-lived|let-go)$/.test(name),
    ),
  ).toEqual(['let-go']);
});
