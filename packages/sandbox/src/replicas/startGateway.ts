import { once } from 'node:events';
import { createServer } from 'node:http';
import { LOOPBACK } from '../process/ports';
import { forward, passBack } from './forward';

export type Upstream = {
  origin: string;
  ready: boolean;
  /** How many requests it was sent. */
  served: number;
};

/** Sends each request to the next upstream that is ready: no stickiness, no buffering and no retries. */
export async function startGateway(
  port: number,
  upstreams: Upstream[],
): Promise<{ stop(): void }> {
  let turn = 0;
  const server = createServer(async (request, response) => {
    const ready = upstreams.filter(each => each.ready);
    if (!ready.length) {
      response.writeHead(503).end('No replica is ready.');
      return;
    }
    const upstream = ready[turn++ % ready.length];
    upstream.served++;
    try {
      await passBack(
        await forward(request, response, upstream.origin),
        response,
      );
    } catch {
      if (response.headersSent) {
        response.destroy();
      } else {
        response.writeHead(502).end('The replica did not answer.');
      }
    }
  });
  // Clients close idle connections first, so that none is closed as it is used.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, LOOPBACK), 'listening');
  return { stop: () => server.close().closeAllConnections() };
}
