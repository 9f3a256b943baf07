import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from './support/fixtures';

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
