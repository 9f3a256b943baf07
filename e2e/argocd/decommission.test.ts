import { KINDS, standInRef } from '@cluster-registration/sandbox';
import { openCard } from '../support/card';
import {
  booked,
  holders,
  mergeNext,
  openPulls,
  register,
  secretOf,
} from '../support/decommission';
import { expectAccessible } from '../support/expectAccessible';
import { expect, test } from './fixtures';

/** Its child Application uninstalls it. */
const ISSUER = 'network.certManagerSelfsigned';
const SLOW = { timeout: 90_000 };

test('deregisters from the card, once Argo CD has uninstalled the components', async ({
  argoCd,
  page,
  capture,
  cli,
  manifestFile,
  sandbox,
}) => {
  const name = 'retiring';
  const { client } = sandbox.kubernetes;
  const platform = {
    network: { certManagerInstall: true, certManagerSelfsigned: true },
  };
  const { status } = await register({ cli, manifestFile, sandbox }, name, {
    platform,
  });
  expect(await holders(sandbox)).toContain(name);

  await openCard(page, name);
  await page.getByRole('link', { name: 'Decommission' }).click();
  const choice = page.getByRole('radio', { name: 'Deregister and release' });
  await choice.check();
  await expect(page.getByText(`${status.ip} is released`)).toBeVisible();
  await expect(
    page.getByText('Left running, unmanaged: cert-manager'),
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

  const release = await argoCd.trouble.holdUninstall(name, ISSUER);
  try {
    expect((await mergeNext(sandbox, name)).title).toContain(
      'switch the components off',
    );
    const holdUp = `Argo CD has yet to remove the Application ${name}.network-cert-manager-selfsigned of Self-signed issuer`;
    await expect((await openCard(page, name)).card).toContainText(holdUp, SLOW);
    await capture('decommission-card');
    const tool = await page.request.post(
      `${sandbox.state.portalUrl}/api/cluster-registration/.backstage/actions/v1/actions/cluster-registration:status/invoke`,
      {
        data: { resource: name },
        headers: { authorization: `Bearer ${sandbox.state.ciToken}` },
      },
    );
    expect((await tool.json()).output.explanation).toContain(holdUp);
    await page.getByRole('link', { name: 'Decommission' }).click();
    await expect(choice).toBeChecked();
    await expect(page.locator('[data-step=components-off]')).toContainText(
      holdUp,
    );
    await capture('decommission-waiting');
    // Argo CD reaches the cluster, so the other mode waits too.
    for (const mode of ['deregister', 'abandon']) {
      const early = await cli([
        'decommission',
        name,
        `--mode=${mode}`,
        `--confirm=${name}`,
        '--json',
      ]);
      expect(JSON.parse(early.stdout)).toMatchObject({
        result: 'unchanged',
        pullRequests: [],
        finished: false,
        next: expect.stringContaining(holdUp),
      });
    }
  } finally {
    await release();
  }
  await expect(page.locator('[data-step=allow-deletion]')).toHaveAttribute(
    'data-state',
    'due',
    SLOW,
  );
  const standIn = id => argoCd.workload.client.get(standInRef(name, id));
  expect(await standIn(ISSUER)).toBeUndefined();
  expect(await standIn('network.certManagerInstall')).toBeDefined();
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

test('holds an ephemeral cluster that has died, until it is abandoned', async ({
  argoCd,
  cli,
  manifestFile,
  sandbox,
}) => {
  const name = 'dead-end';
  const { client } = sandbox.kubernetes;
  await register(
    { cli, manifestFile, sandbox },
    name,
    { platform: { network: { ciliumLb: true } } },
    '--preset=ephemeral',
  );
  const decommission = (...flags) =>
    cli(['decommission', name, `--confirm=${name}`, ...flags]);
  await argoCd.trouble.cutOff(name);

  await decommission();
  await mergeNext(sandbox, name);
  await expect
    .poll(async () => (await decommission()).stdout, {
      ...SLOW,
      intervals: [3_000],
    })
    .toMatch(/cilium-lb-dead-end of Load balancer.*refused.*mode abandon/);
  expect(await openPulls(sandbox, name)).toEqual([]);

  const going = decommission('--mode=abandon', '--wait');
  expect((await mergeNext(sandbox, name)).body).toContain(
    'nothing is uninstalled',
  );
  const { code, stderr } = await going;
  expect(code, stderr).toBe(0);
  expect(await client.get(secretOf(name))).toBeUndefined();
  // Without the Secret, Argo CD gives up. The project's Application can lose a race there, and stay.
  await expect
    .poll(
      async () =>
        (await client.list(KINDS.application))
          .map(({ metadata }) => metadata.name)
          .filter(each => each.includes(name) && !each.includes('project')),
      SLOW,
    )
    .toEqual([]);
});
