import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cardOf } from '../support/card';
import { HAS_REFERENCE, expect, test } from './fixtures';

test.skip(!HAS_REFERENCE, 'REFERENCE_DIR is not set');

const SECRET = 'correct-horse-battery';
const ownedBy = (team: string) => ({
  annotations: { 'backstage.io/owner': `group:default/${team}` },
});

test('an OpenTofu workspace is requested from CI, but never with a secret', async ({
  journey,
  sandbox,
  cli,
}, testInfo) => {
  const workspace = {
    apiVersion: 'opentofu.m.upbound.io/v1beta1',
    kind: 'Workspace',
    metadata: {
      name: 'dns',
      namespace: 'team-platform',
      ...ownedBy('platform'),
    },
  };
  const forProvider = {
    source: 'Inline',
    module: 'output "a" {\n  value = 1\n}\n',
  };
  const leaking = { ...forProvider, env: [{ name: 'KEY', value: SECRET }] };
  const request = (values: object) => {
    const file = testInfo.outputPath('workspace.json');
    writeFileSync(
      file,
      JSON.stringify({ ...workspace, spec: { forProvider: values } }),
    );
    return cli(['request', file], {
      BACKSTAGE_TOKEN: `request-only-${sandbox.state.ciToken}`,
    });
  };
  await journey.served('opentofu-workspace');

  const refused = await request(leaking);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toContain('spec.forProvider.env[0].value');
  const tasks = await journey.call('/scaffolder/v2/tasks');
  expect(tasks.tasks).toBeDefined();
  expect(JSON.stringify([refused, tasks])).not.toContain(SECRET);

  // Whoever starts the task without the CLI is refused too.
  const { id } = await journey.call('/scaffolder/v2/tasks', {
    templateRef: 'template:default/create-opentofu-workspace',
    values: { name: 'dns', owner: 'platform', spec: { forProvider: leaking } },
  });
  const events = async () =>
    JSON.stringify(await journey.call(`/scaffolder/v2/tasks/${id}/events`));
  await expect.poll(events).toMatch(/"completion"/);
  expect(await events()).toContain('as plain text');
  expect(await events()).not.toContain(SECRET);
  const log = readFileSync(join(sandbox.logDirectory, 'portal.log'), 'utf8');
  expect(log).not.toContain(SECRET);
  expect(log).toContain("The profile 'misspelt' is not served. feilds:");

  expect(await request(forProvider)).toMatchObject({ code: 0 });
  const { spec } = await journey.merge(workspace);
  expect(spec.forProvider).toMatchObject(forProvider);
  await expect
    .poll(() =>
      journey.refusalOf('opentofu-workspace/team-platform/dns', {
        forProvider: leaking,
      }),
    )
    .toContain('as plain text');
});

test('an external secret picks the platform’s store', async ({
  page,
  journey,
  capture,
}) => {
  const apiVersion = 'external-secrets.io/v1';
  const store = {
    apiVersion,
    kind: 'ClusterSecretStore',
    metadata: { name: 'vault' },
  };
  const secret = {
    apiVersion,
    kind: 'ExternalSecret',
    metadata: { name: 'api-key', namespace: 'team-payments' },
  };
  const provider = { vault: { server: 'https://vault.example.org' } };
  await journey.served('cluster-secret-store');
  const askAs = (owner: string) =>
    journey.call('/cluster-registration/requests', {
      profile: 'cluster-secret-store',
      name: 'vault',
      owner,
      spec: { provider },
    });
  expect((await askAs('payments')).error.name).toBe('NotAllowedError');
  expect((await askAs('platform')).result).toBe('created');
  await journey.merge(store);

  await journey.start('external-secret', 'api-key');
  await journey.select('Store', /^vault /);
  await page
    .getByRole('button', { name: /^Add (to )?data/i })
    .first()
    .click();
  await journey.fill({ 'Secret Key': 'token', Key: 'payments/api' });
  await capture('external-secret-form');
  await journey.submit();
  const { spec } = await journey.merge(secret);
  expect(spec.secretStoreRef).toEqual({ kind: store.kind, name: 'vault' });
  const { card, badge } = cardOf(page);
  await expect(card).toContainText('the Store vault, which is not ready');
  await journey.report(secret, { Ready: true }, { binding: { name: 'bound' } });
  await expect(badge).toHaveText('Ready');
  await expect(card).toContainText('bound');
});
