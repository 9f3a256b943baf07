import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cardOf,
  inEachLayout,
  openCard,
  overflowOf,
  portalGet,
} from './support/card';
import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';
import { pullRequestsFor } from './support/repository';

test('the Details tab shows the chain, its events, the YAML and the history', async ({
  page,
  sandbox,
  cli,
  manifestFile,
  capture,
}) => {
  const name = 'invoices-dev';
  const { client } = sandbox.kubernetes;
  const file = manifestFile(name, {
    platform: {
      cicd: { tekton: true, argoRollouts: true },
      storage: { openebs: true },
      security: { kyverno: true },
    },
  });
  expect(await cli(['request', file])).toMatchObject({ code: 0 });
  const [pull] = await pullRequestsFor(sandbox, name);
  await sandbox.gitea.client.mergePullRequest(
    sandbox.state.gitea.repo,
    pull.number,
  );
  const { card, badge } = await openCard(page, name);
  await expect(badge).toHaveText('Registered', { timeout: 60_000 });
  await expect(
    card.getByRole('link', { name: 'Pull request opened' }),
  ).toHaveAttribute('href', pull.html_url);
  await capture('card-merged');

  const xr = await client.get({
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: { name, namespace: 'team-payments' },
  });
  const { uid, namespace } = xr.metadata;
  await client.apply({
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: `${name}.1`, namespace },
    involvedObject: {
      apiVersion: xr.apiVersion,
      kind: xr.kind,
      name,
      namespace,
      uid,
    },
    type: 'Warning',
    reason: 'ComposeResources',
    message: '<b>cannot compose</b>',
    count: 3,
    lastTimestamp: xr.metadata.creationTimestamp,
  });

  await page.locator('a[href$="/details"]').press('Enter');
  const [chain, yaml, history] = ['Resources', 'YAML', 'History'].map(title =>
    page.getByRole('region', { name: title, exact: true }),
  );
  await expect(chain.getByRole('heading', { level: 3 })).toHaveText([
    'ClusterRegistration',
    'Object',
    'ClusterbookCluster',
  ]);
  for (const kind of [
    /^ClusterRegistration /,
    /^Object /,
    /^ClusterbookCluster /,
  ]) {
    await expect(chain.getByRole('group', { name: kind })).toContainText(
      'Ready True',
    );
  }
  await expect(chain.getByText('<b>cannot compose</b>')).toBeVisible();
  await expect(chain).toContainText('Warning 3 times');
  await expect(yaml).toContainText(`ip: "${xr.status.ip}"`);
  await expect(history).toContainText('service:ci added it');
  await expect(
    history.getByRole('link', { name: `Pull request #${pull.number}` }),
  ).toHaveAttribute('href', pull.html_url);

  const { repo } = sandbox.state.gitea;
  const path = `clusters/team-payments/${name}.yaml`;
  const text = await sandbox.gitea.client.readFile(repo, path);
  await sandbox.gitea.client.commitFiles(repo, {
    message: 'Switch the policy checks off',
    files: { [path]: text!.replace('kyverno: true', 'kyverno: false') },
  });
  const route = `/cluster-registration/resources/fleet/cluster-registration/team-payments/${name}/history`;
  await expect
    .poll(async () => (await portalGet(sandbox, route)).body.entries.length)
    .toBe(2);
  await page.reload();
  await expect(history).toContainText(
    'spec.platform.security.kyverno: true → false',
  );

  await inEachLayout(page, async layout => {
    await expect(history).toContainText('added it');
    await expect(yaml).toBeVisible();
    await capture(`details-${layout}`);
    for (const region of [chain, yaml, history]) {
      expect(await overflowOf(region)).toBe(0);
    }
    await expectAccessible(chain.locator('..'));
  });
});

test('neither the Kubernetes plugin nor its proxy shows what the backend would refuse', async ({
  page,
  sandbox,
  capture,
}) => {
  await openCard(page, 'ledger-staging');
  await expect(page.locator('a[href$="/details"]')).toBeVisible();
  await expect(page.locator('a[href$="/kubernetes"]')).toHaveCount(0);
  await expect(cardOf(page).badge).toHaveText('Registered');
  await capture('no-kubernetes-tab');

  const call = (path: string, data?: object, headers?: object) =>
    page.request.fetch(`/api${path}`, {
      method: data ? 'POST' : 'GET',
      data,
      headers: { authorization: `Bearer ${sandbox.state.ciToken}`, ...headers },
    });
  const group = 'cluster.stuttgart-things.com';
  const tab = await call('/kubernetes/resources/custom/query', {
    entityRef: 'resource:default/ledger-staging',
    auth: {},
    customResources: [
      { group, apiVersion: 'v1alpha1', plural: 'clusterregistrations' },
    ],
  });
  expect((await tab.json()).items).toMatchObject([
    { resources: [], errors: [{ statusCode: 403 }] },
  ]);

  const minted = await call(
    '/cluster-registration/resources/fleet/cluster-registration/team-payments/ledger-staging/token',
    {},
  );
  const { token } = await minted.json();
  const statuses = (headers?: object) =>
    Promise.all(
      ['/namespaces/team-payments', '/namespaces/team-platform', ''].map(
        async scope => {
          const path = `/kubernetes/proxy/apis/${group}/v1alpha1${scope}/clusterregistrations`;
          return (await call(path, undefined, headers)).status();
        },
      ),
    );
  expect(await statuses()).toEqual([403, 403, 403]);
  expect(
    await statuses({ 'Backstage-Kubernetes-Authorization': `Bearer ${token}` }),
  ).toEqual([200, 403, 403]);
  const log = readFileSync(join(sandbox.logDirectory, 'portal.log'), 'utf8');
  expect(log).toContain('/ledger-staging/token');
  expect(log).not.toContain(token);
});

test('any entity with the annotation gets the card and the tab, whatever the profile', async ({
  page,
}) => {
  const annotations = {
    'cluster-registration/resource': 'fleet/cluster/team-payments/wallet-dev',
  };
  await page.route('**/entities/by-name/component/default/wallet', route =>
    route.fulfill({
      json: {
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Component',
        metadata: { name: 'wallet', namespace: 'default', annotations },
        spec: { type: 'service', lifecycle: 'production', owner: 'payments' },
      },
    }),
  );
  await page.route('**/component/default/wallet/ancestry', route =>
    route.fulfill({
      json: { rootEntityRef: 'component:default/wallet', items: [] },
    }),
  );
  await navigate(page, '/catalog/default/component/wallet');
  await expect(cardOf(page).card).toContainText('*.wallet-dev.example.org');
  await page.locator('a[href$="/details"]').click();
  await expect(
    page.getByRole('group', { name: 'Cluster wallet-dev', exact: true }),
  ).toBeVisible();
});
