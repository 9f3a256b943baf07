import type { BrowserContext } from '@playwright/test';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { PROXY } from './card';

export type Gateway = {
  /** For a client other than the browser. */
  url: string;
  /** `silent` passes nothing on any more, and closes nothing. A number refuses with that status. */
  mode: 'open' | 'buffering' | 'silent' | number;
  /** Changes a request's query on its way. */
  rewrite?: (query: URLSearchParams) => void;
  /** The queries of the requests that arrived. */
  seen: URLSearchParams[];
  dropConnections(): void;
  stop(): void;
};

/** Puts a gateway that can misbehave between a browser and the portal's Kubernetes proxy. */
export async function startGateway(
  context: BrowserContext,
  portalUrl: string,
): Promise<Gateway> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const gateway: Gateway = {
    url: `http://127.0.0.1:${port}`,
    mode: 'open',
    seen: [],
    dropConnections: () => server.closeAllConnections(),
    stop: () => server.close().closeAllConnections(),
  };
  server.on('request', (incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url!, portalUrl);
    gateway.seen.push(new URLSearchParams(searchParams));
    gateway.rewrite?.(searchParams);
    if (typeof gateway.mode === 'number') {
      outgoing.writeHead(gateway.mode).end('Refused by the gateway.');
      return;
    }
    const url = `${portalUrl}${pathname}?${searchParams}`;
    const passes = () => gateway.mode !== 'silent';
    const { method, headers } = incoming;
    const upstream = request(url, { method, headers }, answer => {
      outgoing.writeHead(answer.statusCode!, answer.headers);
      if (gateway.mode === 'buffering') {
        buffer(answer).then(
          body => outgoing.end(body),
          () => outgoing.destroy(),
        );
      } else {
        answer.on('data', chunk => passes() && outgoing.write(chunk));
        answer.on('end', () => passes() && outgoing.end());
      }
    });
    incoming.pipe(upstream.on('error', () => outgoing.destroy()));
    outgoing.on('close', () => upstream.destroy());
  });
  await context.route(PROXY, route => {
    const { pathname, search } = new URL(route.request().url());
    return route.continue({
      url: `${gateway.url}${pathname}${search}`,
    });
  });
  return gateway;
}
