import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOOPBACK } from '../process/ports';
import { forward, passBack } from '../replicas/forward';
import type { Saboteur } from './Saboteur';

const SLOW_MS = 3_000;

function refuse(response: http.ServerResponse, status: number): void {
  response
    .writeHead(status, {
      'content-type': 'application/json',
      ...(status === 429 && { 'retry-after': '1' }),
    })
    .end(JSON.stringify({ message: 'Injected by the soak' }));
}

/**
 * Stands before a server, and spoils the calls that the saboteur picks.
 *
 * @param tls - the server's own certificate and key, if it speaks HTTPS
 */
export async function startFaultProxy(
  origin: string,
  saboteur: Saboteur,
  tls?: { cert: Buffer; key: Buffer },
): Promise<{ url: string; stop(): void }> {
  async function handle(
    request: http.IncomingMessage,
    response: http.ServerResponse,
  ): Promise<void> {
    const fault = saboteur.faultFor(request.method ?? '', request.url ?? '');
    if (fault === '429' || fault === '500') {
      saboteur.note(fault);
      refuse(response, Number(fault));
      return;
    }
    const reply = await forward(request, response, origin, tls?.cert);
    if (!fault) {
      await passBack(reply, response);
      return;
    }
    saboteur.note(fault);
    if (fault === 'slow reply') {
      reply.on('error', () => response.destroy());
      await sleep(SLOW_MS);
      await passBack(reply, response);
      return;
    }
    await buffer(reply);
    if (fault === '500 after a write') {
      refuse(response, 500);
    } else {
      response.destroy();
    }
  }

  const server = tls ? https.createServer(tls) : http.createServer();
  server.keepAliveTimeout = 0;
  server.on('request', (request, response) =>
    handle(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, LOOPBACK), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `${new URL(origin).protocol}//${LOOPBACK}:${port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
