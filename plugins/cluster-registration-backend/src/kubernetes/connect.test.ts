import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { listen } from '../git/__testUtils__/listen';
import { connect } from './connect';

async function serve(handler) {
  const server = await listen(handler);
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
  const send = connect({ cluster: 'a', kubeconfig });
  rmSync(folder, { recursive: true });
  return {
    close: server.close,
    async patch() {
      const response = await send('/api', new AbortController().signal, {
        method: 'PATCH',
        contentType: 'text/plain',
        body: 'dry',
      });
      await response.text();
      return response.status;
    },
  };
}

it.each([
  ['waits out a short limit, and sends the body again', ['0', '0'], 200, 3],
  ['gives up on a limit that lasts', ['0', '0', '0', '0'], 429, 3],
  ['does not wait for a long limit', ['60'], 429, 1],
])('%s', async (_, limits, status, calls) => {
  const bodies = [];
  const server = await serve(async (request, response) => {
    const limit = limits[bodies.push(await text(request)) - 1];
    response.writeHead(limit ? 429 : 200, limit && { 'retry-after': limit });
    response.end();
  });
  try {
    expect(await server.patch()).toBe(status);
    expect(bodies).toEqual(Array(calls).fill('dry'));
  } finally {
    await server.close();
  }
});

it('uses a connection again, and sends a call anew only if that one had closed', async () => {
  const sockets = [];
  const server = await serve(async (request, response) => {
    await text(request);
    const call = sockets.push(request.socket);
    if (call === 1 || call === 3) {
      response.end();
    } else {
      response.destroy();
    }
  });
  try {
    expect([await server.patch(), await server.patch()]).toEqual([200, 200]);
    await expect(server.patch()).rejects.toThrow('socket hang up');
    expect(sockets.map(each => sockets.indexOf(each))).toEqual([0, 0, 2, 2, 4]);
  } finally {
    await server.close();
  }
});

it.each(['token', 'tokenFile'])(
  'takes up a renewed %s, and outlasts a file that is half written',
  async key => {
    const server = await listen((request, response) =>
      response.end(request.headers.authorization),
    );
    const folder = mkdtempSync(join(tmpdir(), 'connect-'));
    const kubeconfig = join(folder, 'config');
    const cluster = { server: server.url, 'insecure-skip-tls-verify': true };
    function renew(token) {
      writeFileSync(join(folder, 'token'), `${token}\n`);
      const user = key === 'token' ? { token } : { tokenFile: 'token' };
      writeFileSync(
        kubeconfig,
        JSON.stringify({
          clusters: [{ name: 'a', cluster }],
          users: [{ name: 'u', user }],
          contexts: [{ name: 'a', context: { cluster: 'a', user: 'u' } }],
        }),
      );
    }
    let now = 0;
    const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
    try {
      renew('first');
      const send = connect({ cluster: 'a', kubeconfig, context: 'a' });
      const sent = async () => {
        now += 1000;
        return (await send('/api', new AbortController().signal)).text();
      };
      expect(await sent()).toBe('Bearer first');
      for (const half of ['', '{"clusters": [', '{}']) {
        writeFileSync(kubeconfig, half);
        expect(await sent()).toBe('Bearer first');
      }
      renew('second');
      expect(await sent()).toBe('Bearer second');
    } finally {
      clock.mockRestore();
      rmSync(folder, { recursive: true });
      await server.close();
    }
  },
);
