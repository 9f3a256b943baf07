import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { listen } from '../git/__testUtils__/listen';
import { connect } from './connect';

it.each([
  ['waits out a short limit, and sends the body again', ['0', '0'], 200, 3],
  ['gives up on a limit that lasts', ['0', '0', '0', '0'], 429, 3],
  ['does not wait for a long limit', ['60'], 429, 1],
])('%s', async (_, limits, status, calls) => {
  const bodies = [];
  const server = await listen(async (request, response) => {
    const limit = limits[bodies.push(await text(request)) - 1];
    response.writeHead(limit ? 429 : 200, limit && { 'retry-after': limit });
    response.end();
  });
  const folder = mkdtempSync(join(tmpdir(), 'connect-'));
  const kubeconfig = join(folder, 'config');
  const cluster = { server: server.url, 'insecure-skip-tls-verify': true };
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      clusters: [{ name: 'a', cluster }],
      contexts: [{ name: 'a', context: { cluster: 'a' } }],
      'current-context': 'a',
    }),
  );
  try {
    const response = await connect({ cluster: 'a', kubeconfig })(
      '/api',
      new AbortController().signal,
      { method: 'PATCH', contentType: 'text/plain', body: 'dry' },
    );
    expect(response.status).toBe(status);
    expect(bodies).toEqual(Array(calls).fill('dry'));
  } finally {
    await server.close();
    rmSync(folder, { recursive: true });
  }
});
