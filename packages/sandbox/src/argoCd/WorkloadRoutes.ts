import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { KINDS, refTo } from '../kubernetes/kinds';
import type { KubernetesApi } from '../kubernetes/startKubernetes';
import { claimPort, LOOPBACK } from '../process/ports';

export type RouteState = 'open' | 'closed' | 'refusing';

type Route = {
  port: number;
  state: RouteState;
  listener: Server;
  sockets: Set<Socket>;
};

/**
 * Argo CD tells clusters apart by their address, so each gets a loopback port
 * of its own that leads to the one workload API server. TLS passes through.
 */
export class WorkloadRoutes {
  private readonly routes = new Map<string, Promise<Route>>();

  constructor(private readonly workload: KubernetesApi) {}

  /** The `server` and `config` of the cluster's Secret. */
  async connectionTo(
    cluster: string,
  ): Promise<{ server: string; config: string }> {
    const { port, state } = await this.routeTo(cluster);
    const { token, caFile } = this.workload;
    return {
      server: `https://${LOOPBACK}:${port}`,
      config: JSON.stringify({
        bearerToken: state === 'refusing' ? 'revoked' : token,
        tlsClientConfig: { caData: readFileSync(caFile, 'base64') },
      }),
    };
  }

  async set(cluster: string, state: RouteState): Promise<void> {
    const route = await this.routeTo(cluster);
    route.state = state;
    if (state === 'closed') {
      close(route);
    } else if (!route.listener.listening) {
      await listen(route);
    }
  }

  async stop(): Promise<void> {
    for (const route of this.routes.values()) {
      await route.then(close, () => {});
    }
  }

  private routeTo(cluster: string): Promise<Route> {
    const route =
      this.routes.get(cluster) ??
      this.create(cluster).catch(error => {
        this.routes.delete(cluster);
        throw error;
      });
    this.routes.set(cluster, route);
    return route;
  }

  private async create(cluster: string): Promise<Route> {
    const { client, url } = this.workload;
    await client.apply(refTo(KINDS.namespace, cluster));
    const sockets = new Set<Socket>();
    const listener = createServer({ noDelay: true }, near => {
      const far = connect(Number(new URL(url).port), LOOPBACK).setNoDelay();
      const end = (): void => {
        sockets.delete(near.destroy());
        far.destroy();
      };
      sockets.add(near);
      [near, far].forEach(each => each.on('error', end).on('close', end));
      near.pipe(far).pipe(near);
    });
    const port = await claimPort(`the cluster ${cluster}`);
    const route: Route = { port, state: 'open', listener, sockets };
    await listen(route);
    return route;
  }
}

async function listen({ listener, port }: Route): Promise<void> {
  await once(listener.listen(port, LOOPBACK), 'listening');
}

function close({ listener, sockets }: Route): void {
  listener.close();
  sockets.forEach(socket => socket.destroy());
}
