import type { Locator, Page } from '@playwright/test';
import { expect, test } from './support/fixtures';
import { pullRequestsFor } from './support/repository';

const PROXY = '**/api/kubernetes/proxy/**';

async function openCard(page: Page, name: string) {
  await page.goto(`/catalog/default/resource/${name}`);
  const card = page.getByRole('region', { name: 'Status' });
  return { card, badge: card.getByRole('status') };
}

/** By how many pixels anything inside reaches past the right edge. */
function overflowOf(card: Locator): Promise<number> {
  return card.evaluate(element => {
    const edges = [element, ...element.querySelectorAll('*')].map(
      each => each.getBoundingClientRect().right,
    );
    return Math.max(...edges) - edges[0];
  });
}

const registration = (name: string, namespace: string = 'team-payments') => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name, namespace },
});

test('the seeded clusters show their mixed states', async ({
  page,
  capture,
}) => {
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'kind-workshop' })).toBeVisible();
  await capture('catalog');
  for (const [name, label, text] of [
    [
      'fraud-scoring',
      /Provisioning|Blocked/,
      'kubectl create secret generic fraud-scoring',
    ],
    ['legacy-reports', 'Blocked', 'Argo CD has no cluster Secret'],
    ['kind-workshop', 'Registered', 'Reserves an address'],
  ] as const) {
    const { card, badge } = await openCard(page, name);
    await expect(badge).toHaveText(label);
    await expect(card).toContainText(text);
    expect(await overflowOf(card)).toBe(0);
    await capture(`card-${name}`);
  }
});

test('a change arrives through the open watch, as text', async ({
  page,
  sandbox,
  capture,
}) => {
  let lists = 0;
  page.on('request', request => {
    lists += Number(/kubernetes\/proxy.*limit=/.test(request.url()));
  });
  const watching = page.waitForRequest(/watch=true/);
  const { card, badge } = await openCard(page, 'ledger-staging');
  await expect(badge).toHaveText('Registered');
  const watch = await watching;
  let watchEnded = false;
  page.on('requestfinished', request => (watchEnded ||= request === watch));

  await sandbox.simulators.compose.stop();
  try {
    const message = `<img src=x> ${'x'.repeat(5000)}`;
    await sandbox.kubernetes.client.patchStatus(
      registration('ledger-staging'),
      { reason: 'OperatorFailed', message },
    );
    await expect(badge).toHaveText('Blocked');
    expect({ lists, watchEnded }).toEqual({ lists: 1, watchEnded: false });
    await expect(card).toContainText('<img src=x>');
    expect(await overflowOf(card)).toBe(0);
    await capture('card-long-message');
  } finally {
    await sandbox.simulators.compose.start();
  }
  await expect(badge).toHaveText('Registered');
});

test('loading, forbidden, rejected and not installed each look different', async ({
  page,
  sandbox,
  capture,
}) => {
  await page.route(PROXY, () => undefined);
  const { card, badge } = await openCard(page, 'checkout-prod');
  await expect(card.getByRole('progressbar')).toBeVisible();
  await capture('card-loading');
  await page.unrouteAll({ behavior: 'ignoreErrors' });

  const { client } = sandbox.kubernetes;
  const binding = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRoleBinding',
    metadata: { name: 'cluster-registration:proxy' },
  };
  const { subjects } = (await client.get<{ subjects: object[] }>(binding))!;
  await client.patch(binding, { subjects: [] });
  try {
    await page.reload();
    await expect(card).toContainText('Access denied');
    await expect(badge).toHaveText('Unknown');
    await capture('card-forbidden');
  } finally {
    await client.patch(binding, { subjects });
  }
  await expect(badge).toHaveText('Registered');

  // These two answers are played, as the real ones would upset the other tests.
  for (const [status, title] of [
    [401, 'Credentials rejected'],
    [404, 'The API is not installed'],
  ] as const) {
    await page.route(PROXY, route =>
      route.fulfill({ status, body: 'plain text' }),
    );
    await page.reload();
    await expect(card).toContainText(title);
    await capture(`card-${status}`);
  }
});

test('a closed pull request leaves an absent cluster, and then no entity', async ({
  page,
  sandbox,
  cli,
  manifestFile,
  capture,
}) => {
  const { ciToken, gitea } = sandbox.state;
  const entityStatus = async () =>
    (
      await page.request.get(
        '/api/catalog/entities/by-name/resource/default/never-mind',
        { headers: { authorization: `Bearer ${ciToken}` } },
      )
    ).status();
  expect(await cli(['request', manifestFile('never-mind')])).toMatchObject({
    code: 0,
    stderr: '',
  });
  await expect.poll(entityStatus).toBe(200);
  const { card, badge } = await openCard(page, 'never-mind');
  await expect(badge).toHaveText('Proposed');

  const [pull] = await pullRequestsFor(sandbox, 'never-mind');
  await sandbox.gitea.client.closePullRequest(gitea.repo, pull.number);
  await expect(badge).toHaveText('Not found');
  await expect(card).toContainText('There is no such cluster');
  await capture('card-absent');
  await expect.poll(entityStatus).toBe(404);
});

test('an outage marks the last state stale, and it recovers without a reload', async ({
  page,
  sandbox,
  capture,
}) => {
  const { card, badge } = await openCard(page, 'checkout-prod');
  await expect(badge).toHaveText('Registered');
  const { apiServer } = sandbox.kubernetes.servers;
  await apiServer.stop();
  try {
    await expect(badge).toHaveText('Registered (stale)', { timeout: 45_000 });
    await expect(card).toContainText('cannot be reached');
    await expect(card).toContainText(/last known state, from \d+ seconds? ago/);
    await capture('card-unreachable');
  } finally {
    await apiServer.start();
  }
  await expect(badge).toHaveText('Registered', { timeout: 45_000 });
  // The other tests need the backend to have found the cluster again too.
  const headers = { authorization: `Bearer ${sandbox.state.ciToken}` };
  await expect
    .poll(
      async () =>
        (
          await (
            await page.request.get('/api/cluster-registration/resources', {
              headers,
            })
          ).json()
        ).complete,
    )
    .toBe(true);
});
