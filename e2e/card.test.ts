import {
  PROXY,
  inEachLayout,
  openCard,
  overflowOf,
  portalGet,
  scriptedCluster,
} from './support/card';
import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { pullRequestsFor } from './support/repository';

test('S5: a registered cluster shows its facts as text, its way there, and what can be done, by keyboard', async ({
  page,
  capture,
}) => {
  const resource = 'fleet/cluster-registration/team-payments/checkout-prod';
  const { card, badge } = await openCard(page, 'checkout-prod');
  await expect(badge).toHaveText('Registered');
  await expect(card).toContainText(/IP address10\.31\.104\.\d+/);
  await expect(card).toContainText('*.checkout-prod.example.org');
  await expect(card.locator('a[href*="*"], a[href*="%2A" i]')).toHaveCount(0);
  await expect(card).toContainText('Kyverno');
  await expect(
    card.getByRole('list', { name: 'Timeline' }).getByRole('listitem'),
  ).toHaveText([
    /^Pull request opened/,
    /^Merged.* ago$/,
    /^Synced.* ago$/,
    /^Registered.* ago$/,
  ]);
  await expect(
    card.getByRole('link', { name: 'checkout-prod.yaml' }),
  ).toHaveAttribute('href', /\/clusters\/team-payments\/checkout-prod\.yaml$/);
  await expect(card.getByRole('link', { name: 'Argo CD' })).toHaveAttribute(
    'href',
    /^https:\/\/argocd\.example\.org\/.*name:checkout-prod,namespace:team-payments$/,
  );
  await expectAccessible(card);
  await capture('card-registered');

  await card.getByRole('button', { name: 'Copy FQDN' }).focus();
  await page.keyboard.press('Enter');
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(
    '*.checkout-prod.example.org',
  );
  await expect(card).toContainText('Components are not checked.');
  const access = card.getByRole('group', { name: 'Access' });
  await expect(access).toContainText(
    /API serverhttps:\/\/10\.31\.104\.\d+:6443/,
  );
  await access.getByRole('button', { name: 'Copy Sign in' }).press('Enter');
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(
    'tsh kube login checkout-prod',
  );
  await page.keyboard.press('Tab');
  await expect(access.getByRole('link')).toBeFocused();
  for (const [name, template, formData] of [
    ['Change', 'change-cluster', { resources: [resource] }],
    ['Decommission', 'decommission-cluster', { resource }],
  ] as const) {
    await page.keyboard.press('Tab');
    const link = card.getByRole('link', { name, exact: true });
    await expect(link).toBeFocused();
    const url = new URL((await link.getAttribute('href'))!, page.url());
    expect(url.pathname).toBe(`/create/templates/default/${template}`);
    expect(JSON.parse(url.searchParams.get('formData')!)).toEqual(formData);
  }
});

test('S2: a failure inside an applied Object is diagnosed, in light, dark and narrow layouts', async ({
  page,
  capture,
}) => {
  const { card, badge } = await openCard(page, 'legacy-reports');
  await expect(badge).toHaveText('Blocked');
  const diagnosis = card.getByRole('alert');
  await expect(diagnosis).toContainText('Argo CD has no cluster Secret');
  await expect(diagnosis.getByRole('definition')).toHaveText([
    /spec\.existingSecretRef/,
    'The team that owns it',
    /^Certain/,
  ]);
  await inEachLayout(page, async layout => {
    await expect(diagnosis).toBeVisible();
    await capture(`card-blocked-${layout}`);
    expect(await overflowOf(card)).toBe(0);
    await expectAccessible(card);
  });
});

test('S4, S6, S7: the card follows what is written, through its watch alone', async ({
  page,
  sandbox,
  capture,
}) => {
  const cluster = scriptedCluster(sandbox, 'scripted');
  await sandbox.simulators.compose.stop();
  try {
    await cluster.create({ ip: '10.9.0.1' });
    const watching = page.waitForRequest(/watch=true/, { timeout: 60_000 });
    const { card, badge } = await openCard(page, 'scripted');
    await watching;
    let lists = 0;
    page.on('request', request => {
      lists += Number(/kubernetes\/proxy.*limit=/.test(request.url()));
    });
    await expect(badge).toHaveText('Registered');

    await test.step('S6: an outdated Ready, and a Ready that is not synced', async () => {
      await sandbox.kubernetes.client.patch(cluster.ref, {
        spec: { labels: { env: 'dev' } },
      });
      await cluster.report({}, { Ready: { observedGeneration: 1 } });
      await expect(badge).toHaveText('Updating');
      const message = 'cannot compose resources: out of luck';
      await cluster.report(
        {},
        { Synced: { status: 'False', reason: 'ReconcileError', message } },
      );
      await expect(card).toContainText(message);
      await expect(badge).toHaveText(/Retrying|Blocked/);
    });

    await test.step('S7: markup and length in a message', async () => {
      const message = `<img src=x> ${'x'.repeat(5000)}`;
      const lastTransitionTime = '2020-01-01T00:00:00Z';
      await cluster.report(
        {},
        { Synced: { status: 'False', message, lastTransitionTime } },
      );
      await expect(badge).toHaveText('Blocked');
      await expect(card).toContainText(message);
      await expect(card.locator('img')).toHaveCount(0);
      expect(await overflowOf(card)).toBe(0);
      const notice = card.getByRole('alert').filter({ hasText: message });
      expect((await notice.boundingBox())!.height).toBeLessThan(400);
      await expectAccessible(card);
      await capture('card-long-message');
    });

    await test.step('S4: deleted, and made again with another address', async () => {
      await cluster.remove();
      await expect(badge).toHaveText('Not found');
      await cluster.create({ ip: '10.9.0.2' });
      await expect(badge).toHaveText('Registered');
      await expect(card).toContainText('10.9.0.2');
      await expect(card).not.toContainText('10.9.0.1');
    });
    expect(lists).toBe(0);
  } finally {
    await cluster.remove();
    await sandbox.simulators.compose.start();
  }
});

test.describe('with a clock of its own', () => {
  test.use({ freshBrowser: true });

  test('S3: not applied, not installed, rejected and forbidden each have their own message', async ({
    page,
    capture,
  }) => {
    // These answers are played, as the real ones would upset the other tests.
    let answer: object = {
      json: { items: [], metadata: { resourceVersion: '1' } },
    };
    await page.route(PROXY, route => route.fulfill(answer));
    await page.clock.install();
    const { card, badge } = await openCard(page, 'checkout-prod');
    await expect(badge).toHaveText('Merged');
    await expect(card).toContainText('waits to be applied');
    for (const [status, title] of [
      [404, 'The API is not installed'],
      [401, 'Credentials rejected'],
    ] as const) {
      answer = { status, body: 'plain text' };
      await page.clock.fastForward(3_000);
      await expect(card.getByRole('alert')).toContainText(title);
    }
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.clock.fastForward(3_000);
    await expect(card.getByRole('alert')).toBeHidden();

    await page.route(PROXY, route => route.fulfill({ status: 403 }));
    await page.reload();
    await expect(card.getByRole('alert')).toContainText('Access denied');
    await expect(card).toContainText('comes from the portal’s backend');
    await expect(badge).toHaveText('Registered');
    await capture('card-forbidden');
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });

  test('without a token the card polls the backend, and watches once it gets one', async ({
    page,
    sandbox,
  }) => {
    const { client } = sandbox.kubernetes;
    const binding = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'RoleBinding',
      metadata: {
        name: 'cluster-registration:viewer',
        namespace: 'team-payments',
      },
    };
    const { subjects } = (await client.get<{ subjects: object[] }>(binding))!;
    const proxied: string[] = [];
    page.on('request', request => {
      if (request.url().includes('/kubernetes/proxy')) {
        proxied.push(request.url());
      }
    });
    await page.clock.install();
    await client.patch(binding, { subjects: [] });
    try {
      const asked = page.waitForResponse(/\/token$/, { timeout: 60_000 });
      const { card, badge } = await openCard(page, 'checkout-prod');
      expect((await (await asked).json()).reason).toContain('may not watch');
      await page.waitForResponse(/\/checkout-prod\?after=/);
      await expect(badge).toHaveText('Registered');
      await expect(card.getByRole('alert')).toBeHidden();
      expect(proxied).toEqual([]);
    } finally {
      await client.patch(binding, { subjects });
    }
    await expect
      .poll(async () => {
        await page.clock.fastForward(60_000);
        return proxied.join();
      })
      .toContain('watch=true');
  });
});

test('a closed pull request leaves an absent cluster, and then no entity', async ({
  page,
  sandbox,
  cli,
  manifestFile,
  capture,
}) => {
  const { gitea } = sandbox.state;
  const entity = '/catalog/entities/by-name/resource/default/never-mind';
  const entityStatus = async () => (await portalGet(sandbox, entity)).status;
  expect(await cli(['request', manifestFile('never-mind')])).toMatchObject({
    code: 0,
  });
  const { card, badge } = await openCard(page, 'never-mind');
  await expect(badge).toHaveText('Proposed');
  await expect(card.locator('[aria-current=step]')).toHaveText(/^Merged/);
  await expect(card.getByRole('link', { name: 'Decommission' })).toBeHidden();
  await expectAccessible(card);
  await capture('card-proposed');

  const [pull] = await pullRequestsFor(sandbox, 'never-mind');
  await sandbox.gitea.client.closePullRequest(gitea.repo, pull.number);
  await expect(badge).toHaveText('Not found');
  await expect(card).toContainText('There is no such cluster');
  await capture('card-absent');
  await expect.poll(entityStatus).toBe(404);
});
