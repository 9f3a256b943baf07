import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LOOPBACK } from '../../process/ports';
import type { Clusterbook } from './Clusterbook';

function answer(clusterbook: Clusterbook, path: string): unknown {
  const pools = clusterbook.usage();
  if (path === '/api/v1/networks') {
    const networks = pools.map(
      ({ key, addresses: { length: size }, holders }) => ({
        NetworkKey: key,
        Total: Math.max(size, holders.size),
        Assigned: holders.size,
        Pending: 0,
        Available: Math.max(0, size - holders.size),
      }),
    );
    return networks.length ? networks : null;
  }
  const listed = pools.find(
    ({ key }) => path === `/api/v1/networks/${key}/ips`,
  );
  if (listed) {
    const clusterAt = new Map(
      Array.from(listed.holders, ([name, ip]) => [ip, name]),
    );
    return listed.addresses.map(ip => ({
      ip,
      status: clusterAt.has(ip) ? 'ASSIGNED' : '',
      cluster: clusterAt.get(ip) ?? '',
    }));
  }
  const cluster = path.match(/^\/api\/v1\/clusters\/([^/]+)$/)?.[1] ?? '';
  const ips = pools.flatMap(({ key, holders }) =>
    holders.has(cluster)
      ? [{ network: key, ip: holders.get(cluster), status: 'ASSIGNED' }]
      : [],
  );
  return ips.length ? { cluster, ips } : undefined;
}

/** The routes of clusterbook's REST API that the portal reads. */
export async function serveClusterbook(
  clusterbook: Clusterbook,
): Promise<{ url: string; stop(): void }> {
  const server = createServer((request, response) => {
    const body = answer(clusterbook, request.url ?? '');
    response.writeHead(body === undefined ? 404 : 200, {
      'content-type': 'application/json',
    });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
