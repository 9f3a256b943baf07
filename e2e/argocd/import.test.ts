import { KINDS, refTo } from '@cluster-registration/sandbox';
import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { parse, stringify } from 'yaml';
import { expectAccessible } from '../support/expectAccessible';
import { merge, rawCluster } from '../support/import';
import { navigate } from '../support/navigate';
import { expect, test } from './fixtures';

const SLOW = { timeout: 90_000 };
const TEAM = refTo(KINDS.namespace, 'team-payments');
const KYVERNO = 'security-platform/kyverno';
const KEPT_OFF = 'switch Kyverno on, but Argo CD has no Application for it';

const applicationRef = name => refTo(KINDS.application, name, 'argocd');
const commit = ({ gitea, state }, files) =>
  gitea.client.commitFiles(state.gitea.repo, { files });

/** Runs a command that the portal gives. */
const run = ({ state }, command) =>
  promisify(exec)(command, {
    env: { ...process.env, KUBECONFIG: state.kubeconfig },
  });

/** The UID of each, by its name. */
async function applicationsOf({ kubernetes }, cluster) {
  const all = await kubernetes.client.list(KINDS.application);
  return Object.fromEntries(
    all
      .filter(({ metadata }) => metadata.name.includes(cluster))
      .map(({ metadata }) => [metadata.name, metadata.uid]),
  );
}

// For its seeded files the sandbox grants the team Secrets, which an ordinary one does not have.
let annotations;
test.beforeAll(async ({ sandbox: { kubernetes } }) => {
  ({ annotations } = (await kubernetes.client.get(TEAM)).metadata);
  await kubernetes.client.patch(TEAM, { metadata: { annotations: null } });
});
test.afterAll(({ sandbox: { kubernetes } }) =>
  kubernetes.client.patch(TEAM, { metadata: { annotations } }),
);

test('from the fleet page to a managed cluster that never left Argo CD', async ({
  page,
  sandbox,
  capture,
}) => {
  const name = 'old-web';
  const path = `legacy/${name}.yaml`;
  const { client } = sandbox.kubernetes;
  const cluster = await rawCluster(sandbox, path, name, {
    tier: 'dev',
    'security-platform': 'true',
    [KYVERNO]: 'false',
  });
  // The operator leaves it on the Secret, where it keeps Kyverno off.
  await commit(sandbox, { [path]: cluster.text.replace(/.*kyverno.*\n/, '') });
  await expect
    .poll(async () => (await cluster.live()).spec.labels[KYVERNO], SLOW)
    .toBeUndefined();
  await expect
    .poll(async () => Object.keys(await applicationsOf(sandbox, name)), SLOW)
    .toEqual([
      `cluster-project-${name}`,
      `external-secrets-install-security-${name}`,
      `${name}.security-external-secrets`,
    ]);
  const applications = await applicationsOf(sandbox, name);
  const secret = await client.get(cluster.secretRef);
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
  await expect(preview).toContainText('externalSecrets: true');
  await expect(preview).not.toContainText('kyverno');
  await expect(page.getByText(KEPT_OFF)).toBeVisible();

  const refusal = page.getByText('The cluster would reject this');
  await expect(refusal).toBeVisible();
  await capture('import-refused');
  await run(
    sandbox,
    await page.getByRole('figure', { name: 'the grant' }).innerText(),
  );
  await expect(refusal).toBeHidden();
  // That grant is no key to the cluster next door.
  await expect(
    client.apply(
      {
        apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
        kind: 'ClusterRegistration',
        metadata: { name: 'billing-prod', namespace: TEAM.metadata.name },
        spec: {
          adopt: true,
          kubeconfigSecretRef: { name: 'own', namespace: TEAM.metadata.name },
        },
      },
      { dryRun: true },
    ),
  ).rejects.toThrow('adopt takes over');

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
  const protect = await merge(sandbox, `Protect cluster ${name} from pruning`);
  expect(protect.body).toMatch(/Accepted difference.*keeps it off/);
  await expect(page.getByText('The cluster shows the protection')).toBeVisible(
    SLOW,
  );

  // The Secret's own word settles it.
  const sent = [];
  page.on('request', request => sent.push(request.postData() ?? ''));
  await page.getByRole('button', { name: /^Older labels/ }).click();
  await page.getByLabel('Paste its output').fill(stringify(secret));
  await expect(page.getByText('Only the Argo CD Secret has')).toBeVisible();
  await expect(page.getByText(KEPT_OFF)).toBeHidden();
  await submit();
  await merge(sandbox, `Import cluster ${name}`);

  await expect
    .poll(
      async () => (await client.get(cluster.secretRef)).metadata.labels,
      SLOW,
    )
    .toMatchObject({
      'security-platform/external-secrets': 'true',
      'security-platform/kyverno': 'false',
    });
  await page.getByText('Continue the import').click();
  await expect(page.getByLabel('Owner')).toContainText('payments');
  await press('Next');
  const step = page.getByRole('figure', { name: 'the step' });
  await expect(step).toContainText('kubectl patch');
  await capture('import-release');
  await run(sandbox, await step.innerText());
  await expect(page.getByText('The import is complete.')).toBeVisible();

  // Only once it has let go can the old Application no longer prune.
  await expect
    .poll(async () => {
      const { status } = await client.get(applicationRef('legacy'));
      return [
        status.sync.status,
        status.resources.some(each => each.name === name),
      ];
    }, SLOW)
    .toEqual(['Synced', false]);
  expect(await cluster.identity()).toEqual(cluster.before);
  expect(await applicationsOf(sandbox, name)).toEqual(applications);
  expect(sent.join()).toContain('security-platform/kyverno');
  expect(sent.join()).not.toContain(secret.data.config);
});

test('clusterreg import takes a cluster from an Application that is deleted with its resources', async ({
  cli,
  sandbox,
}) => {
  const name = 'old-shop';
  const path = `elsewhere/${name}.yaml`;
  const { client } = sandbox.kubernetes;
  const { spec } = await client.get(applicationRef('legacy'));
  const source = applicationRef('elsewhere');
  // As an ApplicationSet generates one, and with Argo CD's default, client-side apply.
  await client.apply({
    ...source,
    metadata: {
      ...source.metadata,
      finalizers: ['resources-finalizer.argocd.argoproj.io'],
    },
    spec: {
      ...spec,
      source: { ...spec.source, path: 'elsewhere' },
      syncPolicy: { automated: { prune: true, selfHeal: true } },
    },
  });
  const cluster = await rawCluster(sandbox, path, name, { env: 'prod' });
  await commit(sandbox, {
    [path]: cluster.text.replace(/.*auto-project.*\n/, ''),
  });
  const unprotected = await rawCluster(
    sandbox,
    'elsewhere/other.yaml',
    'unprotected',
    { 'auto-project': 'false' },
  );
  await expect
    .poll(async () => Object.keys(await applicationsOf(sandbox, name)), SLOW)
    .toEqual([`cluster-project-${name}`]);
  const applications = await applicationsOf(sandbox, name);
  const propose = async (...flags) => {
    const { stdout, ...rest } = await cli([
      'import',
      name,
      '--propose',
      '--owner=payments',
      '--json',
      ...flags,
    ]);
    return { ...rest, ...JSON.parse(stdout).items[0] };
  };

  const refused = await propose();
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(
      'switch the Argo CD project off, but Argo CD has an Application',
    ),
    handOver: { step: 'protect', turn: 'you' },
  });
  await run(sandbox, refused.stderr.match(/kubectl annotate .*/)[0]);

  const raw = parse(cluster.text);
  delete raw.spec.labels['auto-project'];
  Object.assign(raw.metadata, parse(refused.handOver.snippet).metadata);
  await commit(sandbox, { [path]: stringify(raw) });
  await expect
    .poll(
      async () => JSON.stringify((await cluster.live()).metadata.annotations),
      SLOW,
    )
    .toContain('Delete=false');
  await client.delete(source);
  await expect.poll(() => client.get(source), SLOW).toBeUndefined();
  expect(await unprotected.live()).toBeUndefined();

  const { handOver } = await propose('--accept');
  expect(handOver.step).toBe('detach');
  await run(sandbox, handOver.snippet);
  const adopting = propose('--accept', '--wait');
  await merge(sandbox, `Import cluster ${name}`);
  const done = await adopting;
  expect(done, done.stderr).toMatchObject({
    code: 0,
    handOver: { step: 'done' },
  });
  expect(await cluster.identity()).toEqual(cluster.before);
  expect(await applicationsOf(sandbox, name)).toEqual(applications);
});
