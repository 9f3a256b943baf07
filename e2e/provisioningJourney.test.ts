import { readFileSync, writeFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { portalGet } from './support/card';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';
import { RegisterForm } from './support/RegisterForm';

const apiVersion = 'cluster.stuttgart-things.com/v1alpha1';
const namespace = 'team-payments';

async function begin(page, link: string, name: string) {
  const form = new RegisterForm(page);
  await navigate(page, '/');
  await page.getByRole('link', { name: link }).click();
  await form.identify(name);
  await form.press('Next');
  await expect(form.preview).toBeVisible();
  const spec = async () => parse((await form.preview.textContent())!).spec;
  return { form, spec };
}

/** Merges the open pull request for a name, and returns the file that it adds. */
async function merge({ gitea: { client }, state }, name: string) {
  const { repo } = state.gitea;
  const pull = (await client.listPullRequests(repo)).find(({ title }) =>
    title.endsWith(` ${name}`),
  );
  await client.mergePullRequest(repo, pull.number);
  return client.readFile(
    repo,
    `clusters/${namespace}/${name}.yaml`,
    pull.head.sha,
  );
}

async function statusOf(sandbox, kind: string, name: string) {
  const ref = { apiVersion, kind, metadata: { name, namespace } };
  return (await sandbox.kubernetes.client.get(ref)).status;
}

async function followCard(page) {
  await page.getByText('Follow its status').click();
  const card = page.getByRole('region', { name: 'Status' });
  await expect(card.getByRole('status')).toHaveText('Proposed');
  return card;
}

test('a Cluster, from the form through Rancher to a registered card', async ({
  page,
  sandbox,
  capture,
}) => {
  const name = 'orders-dev';
  const pageErrors: Error[] = [];
  page.on('pageerror', error => pageErrors.push(error));
  const { form, spec } = await begin(page, 'Create a cluster', name);

  await test.step('only the chosen source’s answers count, and the others come back', async () => {
    await form.component('Kyverno').check();
    await form.choice('Argo CD has it already').check();
    await expect(form.component('Kyverno')).toBeHidden();
    expect(await spec()).toEqual({
      source: 'ArgoCD',
      existingSecretRef: { name: `cluster-${name}` },
    });
    await capture('cluster-1-argocd');

    await form.choice('It runs already').check();
    await expect(
      page.getByText(`in the entry ${namespace}/${name}`),
    ).toBeVisible();
    expect(await spec()).toEqual({
      source: 'Vault',
      platform: { security: { kyverno: true } },
    });
    await capture('cluster-2-vault');
  });

  await form.choice('Build a new one').check();
  const pool = number =>
    page.getByRole('group', { name: `Machine pool ${number}`, exact: true });
  await pool(1).getByLabel('Role').click();
  await page.getByRole('option', { name: 'ControlPlane' }).click();
  await expect(
    page.getByText('One pool must have the role Worker').first(),
  ).toBeVisible();
  await form.press('Add machine pool');
  await pool(2).getByLabel('Name').fill('workers');
  await pool(2).getByLabel('CPUs').fill('8');
  await pool(2).getByLabel('Role').click();
  await page.getByRole('option', { name: 'Worker', exact: true }).click();
  await form.component('Kyverno').check();
  expect(await spec()).toEqual({
    source: 'Rancher',
    rancher: {
      kubernetesVersion: 'v1.33.5+rke2r1',
      machinePools: [
        { name: 'main', role: 'ControlPlane', quantity: 3 },
        { name: 'workers', role: 'Worker', cpus: 8 },
      ],
    },
    platform: { security: { kyverno: true } },
  });
  const previewed = await form.preview.textContent();
  await capture('cluster-3-rancher');

  await form.press('Review');
  await expect(page.getByRole('row', { name: 'Settings' })).toContainText(
    '1 × 8 CPUs',
  );
  await capture('cluster-4-review');
  await form.submit();
  const card = await followCard(page);
  expect(await merge(sandbox, name)).toBe(previewed);
  await expect(card.getByText('Rancher is creating the cluster')).toBeVisible();
  await capture('cluster-5-building');

  await expect(card.getByRole('status')).toHaveText('Registered');
  const { ip } = await statusOf(sandbox, 'Cluster', name);
  await expect(card.getByText(ip, { exact: true })).toBeVisible();
  await capture('cluster-6-registered');
  const secret = await sandbox.kubernetes.client.request<{
    metadata: { labels: object };
  }>(`/api/v1/namespaces/argocd/secrets/cluster-${name}`);
  expect(secret.metadata.labels).toMatchObject({
    'security-platform/kyverno': 'true',
  });

  await test.step('the catalog lists it once, and none of its parts', async () => {
    const { body } = await portalGet(
      sandbox,
      '/catalog/entities?filter=kind=resource',
    );
    const names = body.map(({ metadata }) => metadata.name);
    for (const each of ['wallet-dev', name]) {
      expect(names.filter(other => other.startsWith(each))).toHaveLength(1);
    }
  });
  expect(pageErrors).toEqual([]);
});

test('a RancherCluster on machines of one’s own, from the form to a provisioned card', async ({
  page,
  sandbox,
  capture,
}) => {
  const name = 'bench-lab';
  const { form, spec } = await begin(page, 'Rancher only', name);
  await expect(form.choice('New virtual machines')).toBeChecked();
  await capture('rancher-1-pools');
  await form.choice('1.33.5, K3s').check();
  await form.choice('Machines that I have').check();
  expect(await spec()).toEqual({ kubernetesVersion: 'v1.33.5+k3s1' });

  await form.press('Review');
  await form.submit();
  const card = await followCard(page);
  await merge(sandbox, name);
  await expect(card.getByRole('status')).toHaveText('Provisioned');
  const { clusterId } = await statusOf(sandbox, 'RancherCluster', name);
  await expect(card.getByText(clusterId)).toBeVisible();
  await expect(
    card.getByText(`kubectl get secret ${name}-rancher`),
  ).toBeVisible();
  await capture('rancher-2-provisioned');
});

test('both kinds through clusterreg', async ({ cli, sandbox }, testInfo) => {
  const write = (kind: string, name: string, spec: object) => {
    const path = testInfo.outputPath(`${kind}-${name}.yaml`);
    const annotations = { 'backstage.io/owner': 'group:default/payments' };
    writeFileSync(
      path,
      stringify({
        apiVersion,
        kind,
        metadata: { name, namespace, annotations },
        spec,
      }),
    );
    return path;
  };
  const imported = write('Cluster', 'ci-import', { source: 'Vault' });
  const built = write('RancherCluster', 'ci-built', {
    kubernetesVersion: 'v1.33.5+rke2r1',
  });
  expect(await cli(['validate', imported, built])).toMatchObject({ code: 0 });

  const downgraded = testInfo.outputPath('downgraded.yaml');
  writeFileSync(
    downgraded,
    readFileSync(built, 'utf8').replace('33.5', '9.11'),
  );
  const refused = await cli(['validate', downgraded, '--base', built]);
  expect(refused.code).toBe(1);
  expect(refused.stdout + refused.stderr).toContain('cannot be downgraded');

  for (const [file, name, label] of [
    [imported, 'ci-import', 'Registered'],
    [built, 'ci-built', 'Provisioned'],
  ]) {
    expect(await cli(['request', file])).toMatchObject({ code: 0 });
    await merge(sandbox, name);
    const { code, stdout, stderr } = await cli([
      'request',
      file,
      '--wait',
      '--json',
      '--timeout=60',
    ]);
    expect(code, stderr).toBe(0);
    expect(JSON.parse(stdout).status.label).toBe(label);
    // Its parts have its name, and must not stand in the way of a rerun.
    expect(
      JSON.parse((await cli(['request', file, '--json'])).stdout).result,
    ).toBe('unchanged');
  }

  for (const name of ['checkout-prod', 'gpu-lab']) {
    const taken = await cli([
      'request',
      write('Cluster', name, { source: 'Vault' }),
    ]);
    expect(taken.code).toBe(1);
    expect(taken.stderr).toContain('already taken');
  }
});
