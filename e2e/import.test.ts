import { KINDS, refTo } from '@cluster-registration/sandbox';
import { writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';

/** Commits a raw cluster, and gives what has to outlive its import. */
async function rawCluster(
  { gitea, kubernetes: { client }, state },
  path,
  name,
  labels,
) {
  const text = stringify({
    apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
    kind: 'ClusterbookCluster',
    metadata: { name },
    spec: {
      clusterName: name,
      networkKey: '10.31.104',
      providerConfigRef: { name: 'default' },
      createDNS: true,
      releaseOnDelete: true,
      preserveKubeconfigServer: true,
      kubeconfigSecretRef: { name, namespace: 'argocd' },
      labels: { 'auto-project': 'true', ...labels },
    },
  });
  await gitea.client.commitFiles(state.gitea.repo, { files: { [path]: text } });
  const live = () => client.get(refTo(KINDS.clusterbookCluster, name));
  const secretRef = refTo(KINDS.secret, `cluster-${name}`, 'argocd');
  await expect.poll(async () => (await live())?.status?.ip).toBeTruthy();
  const identity = async () => {
    const [{ metadata, status }, secret] = await Promise.all([
      live(),
      client.get(secretRef),
    ]);
    const type =
      secret.metadata.labels['clusterbook.stuttgart-things.com/cluster-type'];
    return [metadata.uid, status.ip, secret.metadata.uid, secret.data, type];
  };
  return { text, secretRef, identity, before: await identity() };
}

async function merge({ gitea, state }, title) {
  const find = async () =>
    (await gitea.client.listPullTitles(state.gitea.repo)).find(
      pull => pull.title === title,
    );
  await expect.poll(find).toBeTruthy();
  await gitea.client.mergePullRequest(state.gitea.repo, (await find()).number);
}

test('from the fleet page to a managed cluster that never left Argo CD', async ({
  page,
  sandbox,
  capture,
}) => {
  const name = 'old-web';
  const cluster = await rawCluster(sandbox, `legacy/${name}.yaml`, name, {
    'security-platform': 'true',
  });
  const { client } = sandbox.kubernetes;
  // It left the raw file long ago, and keeps Kyverno off to this day.
  const secret = await client.patch(cluster.secretRef, {
    metadata: { labels: { 'security-platform/kyverno': 'false' } },
  });
  const press = label =>
    page.getByRole('button', { name: label, exact: true }).click();
  const submit = async () => {
    await press('Review');
    await capture('import-review');
    const task = page.waitForRequest('**/scaffolder/v2/tasks');
    await press('Open pull request');
    expect((await task).postDataJSON().values.previewDigest).toMatch(
      /^[\da-f]{16}/,
    );
    await expect(page.getByText('View the pull request')).toBeVisible();
  };

  await navigate(page, '/clusters');
  await page.getByRole('button', { name: /^Unmanaged/ }).click();
  const table = page.getByRole('table', { name: 'Unmanaged' });
  await expect(table.getByRole('row', { name })).toContainText(
    cluster.before[1],
  );
  await capture('import-unmanaged');
  await expectAccessible(table);
  await table.getByRole('link', { name: `Import ${name}` }).click();

  await expect(page.getByRole('checkbox', { name })).toBeChecked();
  await page.getByLabel('Owner').click();
  await page.getByRole('option', { name: 'payments' }).click();
  await expect(page.getByRole('listbox')).toBeHidden();
  await capture('import-choose');
  await press('Next');

  const preview = page.getByRole('figure', {
    name: `clusters/team-payments/${name}.yaml`,
  });
  await expect(preview).toContainText('kyverno: true');
  const sent = [];
  page.on('request', request => sent.push(request.postData() ?? ''));
  await page.getByRole('button', { name: /^Older labels/ }).click();
  await page.getByLabel('Paste its output').fill(stringify(secret));
  await expect(preview).not.toContainText('kyverno');

  await press('Review');
  await expect(
    page.getByText(`accept the differences of ${name}`),
  ).toBeVisible();
  await page.getByLabel(`Import ${name} with these differences`).check();
  await capture('import-preview');
  await submit();
  await capture('import-opened');

  await page.getByText('Continue the import').click();
  await expect(page.getByLabel('Owner')).toContainText('payments');
  await press('Next');
  await expect(page.getByText('waits to be merged')).toBeVisible();
  await merge(sandbox, `Protect cluster ${name} from pruning`);
  await expect(
    page.getByText('The cluster shows the protection'),
  ).toBeVisible();
  await submit();
  await merge(sandbox, `Import cluster ${name}`);

  await expect
    .poll(async () => (await client.get(cluster.secretRef)).metadata.labels)
    .toMatchObject({
      'security-platform/external-secrets': 'true',
      'security-platform/kyverno': 'false',
    });
  await page.getByText('Continue the import').click();
  await expect(page.getByLabel('Owner')).toContainText('payments');
  await press('Next');
  await expect(page.getByRole('figure', { name: 'the step' })).toContainText(
    'kubectl patch',
  );
  await capture('import-release');
  expect(await cluster.identity()).toEqual(cluster.before);
  expect(sent.join()).toContain('security-platform/kyverno');
  expect(sent.join()).not.toContain(secret.data.config);
});

test('clusterreg import --propose --wait takes a cluster from Flux', async ({
  cli,
  sandbox,
}, testInfo) => {
  const name = 'old-batch';
  const path = `flux/${name}.yaml`;
  const cluster = await rawCluster(sandbox, path, name, {});
  const file = testInfo.outputPath('raw.yaml');
  writeFileSync(file, cluster.text);
  const args = ['import', file, '--propose', '--owner', 'payments'];

  expect(await cli(args)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Pass --accept'),
  });

  const run = cli([
    ...args,
    '--accept',
    '--wait',
    '--json',
    '--timeout',
    '240',
  ]);
  await merge(sandbox, `Protect cluster ${name} from pruning`);
  await merge(sandbox, `Import cluster ${name}`);
  const { code, stdout, stderr } = await run;
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    result: 'created',
    pullRequests: [
      { entityRefs: [] },
      { entityRefs: [`resource:default/${name}`] },
    ],
    items: [{ name, handOver: { step: 'release' } }],
  });
  expect(
    await sandbox.gitea.client.readFile(sandbox.state.gitea.repo, path),
  ).toBeUndefined();
  expect(await cluster.identity()).toEqual(cluster.before);
});
