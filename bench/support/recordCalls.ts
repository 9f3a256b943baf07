import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';

export type Call = {
  method: string;
  path: string;
  answeredAt: number;
  bytes: number;
};

export type Recorder = { url: string; calls: Call[]; stop(): void };

/** Stands before a server, and notes each call as it is answered. */
export async function recordCalls(upstream: string): Promise<Recorder> {
  const calls: Call[] = [];
  const server = createServer((request, response) => {
    const { method = '', url: path = '', headers } = request;
    const onward = forward(upstream, { method, path, headers }, reply => {
      const call = { method, path, answeredAt: performance.now(), bytes: 0 };
      calls.push(call);
      reply.on('data', chunk => (call.bytes += chunk.length));
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    stop: () => server.close().closeAllConnections(),
  };
}
