import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';
import { RegisterForm } from './support/RegisterForm';

const SHIPPED = join(__dirname, '../packages/crossplane');
const readYaml = (...path: string[]) =>
  parse(readFileSync(join(...path), 'utf8'));

async function callTool(portalUrl, token, tool, input) {
  const client = new Client({ name: 'e2e', version: '1' });
  await client.connect(
    new StreamableHTTPClientTransport(
      new URL(`${portalUrl}/api/mcp-actions/v1`),
      { requestInit: { headers: { authorization: `Bearer ${token}` } } },
    ),
  );
  return client
    .callTool({ name: `cluster-registration.${tool}`, arguments: input })
    .finally(() => client.close());
}

test('an agent requests a cluster as the user who signed in, and a service token is told why it cannot', async ({
  request,
  sandbox: { state, gitea },
}) => {
  const { portalUrl, ciToken } = state;
  const signedIn = await request.get('/api/auth/guest/refresh');
  const { token } = (await signedIn.json()).backstageIdentity;
  const input = { name: 'payments-agent', owner: 'payments', preset: 'ci' };

  const refused = await callTool(portalUrl, ciToken, 'request', input);
  expect(refused).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('without its subject') }],
  });

  const done = await callTool(portalUrl, token, 'request', input);
  expect(done).toMatchObject({ structuredContent: { result: 'created' } });
  const [{ url }] = done.structuredContent.pullRequests;
  const pulls = await gitea.client.listPullRequests(state.gitea.repo, 'open');
  expect(pulls.find(pull => pull.html_url === url).body).toContain(
    'user:default/guest',
  );
  expect(
    await callTool(portalUrl, token, 'status', { resource: input.name }),
  ).toMatchObject({ structuredContent: { phase: 'Proposed' } });
});

test('a Configuration with a new component reaches the form, the matrix, the CLI and agents, with no restart', async ({
  page,
  request,
  cli,
  manifestFile,
  capture,
  sandbox: { state, kubernetes },
}, testInfo) => {
  const catalogue = readYaml(SHIPPED, 'components.yaml');
  catalogue.groups.storage.components.attic = {
    label: 'storage-platform/attic',
  };
  const [file, built] = ['components.yaml', 'built'].map(name =>
    testInfo.outputPath(name),
  );
  writeFileSync(file, stringify(catalogue, { version: '1.1' }));
  expect(
    await cli(['components', 'build', file, '--out', built]),
  ).toMatchObject({ code: 0 });

  const signedIn = await request.get('/api/auth/guest/refresh');
  const { token } = (await signedIn.json()).backstageIdentity;
  const hasToggle = async () =>
    JSON.stringify(
      await callTool(state.portalUrl, token, 'describe', {
        path: 'spec.platform.storage',
      }),
    ).includes('spec.platform.storage.attic');
  const install = async (folder: string, expected: boolean) => {
    for (const name of ['definition.yaml', 'composition.yaml']) {
      await kubernetes.client.apply(
        readYaml(folder, 'cluster-registration/apis', name),
      );
    }
    await expect.poll(hasToggle).toBe(expected);
  };
  const hasLabel = (expected: boolean) =>
    expect
      .poll(
        async () => {
          const { spec } = await kubernetes.client.get({
            apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
            kind: 'ClusterbookCluster',
            metadata: { name: 'checkout-prod' },
          });
          return 'storage-platform/attic' in spec.labels;
        },
        { timeout: 30_000 },
      )
      .toBe(expected);
  const manifest = manifestFile('payments-attic', {
    platform: { storage: { attic: true } },
  });
  expect(await cli(['request', manifest])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('spec.platform.storage.attic'),
  });

  try {
    await install(built, true);
    await hasLabel(true);
    expect(await cli(['request', manifest])).toMatchObject({ code: 0 });
    expect((await cli(['list', '--component', 'attic'])).stdout).toContain(
      'payments-attic',
    );

    await navigate(page, '/clusters?size=100');
    await page.getByRole('tab', { name: 'Components' }).click();
    await expect(
      page.getByRole('columnheader', { name: /Attic/ }),
    ).toBeAttached();

    const form = new RegisterForm(page);
    await form.start('payments-loft');
    await form.component('Attic').check();
    await expect(form.preview).toContainText('attic: true');
    await capture('form-new-component');
  } finally {
    await install(SHIPPED, false);
    await hasLabel(false);
  }
});
