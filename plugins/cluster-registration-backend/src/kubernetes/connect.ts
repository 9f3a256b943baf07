import { KubeConfig } from '@kubernetes/client-node';
import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterAccess } from '../config/readTargets';
import { readKubeconfig } from './readKubeconfig';

/** Sends a request to a server: a GET, unless `write` is given. The body streams. */
export type Send = (
  pathAndQuery: string,
  signal: AbortSignal,
  write?: { method: string; contentType: string; body: string },
) => Promise<Response>;

// A busy API server turns calls away, usually for a second. A form cannot wait much longer.
const MAX_WAITS = 2;
const MAX_WAIT_SECONDS = 2;

// The kubeconfig makes an agent for each call, and so a TLS handshake. These pool by server and certificates.
const KEEP_ALIVE = { keepAlive: true, timeout: 5_000 };
const AGENTS = {
  http: new http.Agent(KEEP_ALIVE),
  https: new https.Agent(KEEP_ALIVE),
};

/** No call of ours stores anything, so one that meets a connection which the server has just closed is sent again. */
function exchange(
  url: string,
  options: RequestOptions,
  body?: string,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let answered = false;
    const request = (url.startsWith('http:') ? http : https)
      .request(url, options, message => {
        answered = true;
        resolve(message);
      })
      .on('error', (error: NodeJS.ErrnoException) => {
        const closed = error.code === 'ECONNRESET' || error.code === 'EPIPE';
        if (closed && request.reusedSocket && !answered) {
          resolve(exchange(url, options, body));
        } else {
          reject(error);
        }
      });
    request.end(body);
  });
}

/** The pod's. client-node rereads its token every minute. */
function ownAccount(context: string | undefined): () => KubeConfig {
  const config = new KubeConfig();
  if (process.env.KUBERNETES_SERVICE_HOST) {
    config.loadFromCluster();
  }
  if (context) {
    config.setCurrentContext(context);
  }
  return () => config;
}

/**
 * Connects with one of the backend's own identities, none of which is the proxy's.
 *
 * @param token - to use in place of all that identity's credentials
 */
export function connect(
  { cluster, kubeconfig, context }: ClusterAccess,
  token?: string,
): Send {
  const read = kubeconfig
    ? readKubeconfig(kubeconfig, context)
    : ownAccount(context);
  if (!read().getCurrentCluster()?.server) {
    throw new Error(
      `The backend has no way into the cluster '${cluster}'. Outside a pod, set kubernetes.kubeconfig on its target, and kubernetes.context unless the file has a current one.`,
    );
  }

  return async (pathAndQuery, signal, write) => {
    let config = read();
    const current = config.getCurrentCluster()!;
    const { server, proxyUrl } = current;
    if (token) {
      config = new KubeConfig();
      config.loadFromClusterAndUser(current, { name: 'token', token });
    }
    const options: RequestOptions = {
      signal,
      method: write?.method,
      headers: write ? { 'content-type': write.contentType } : {},
    };
    // Asked anew each time, since tokens expire.
    await config.applyToHTTPSOptions(options);
    if (!proxyUrl) {
      options.agent = AGENTS[server.startsWith('http:') ? 'http' : 'https'];
    }
    const url = server.replace(/\/$/, '') + pathAndQuery;
    for (let waits = 0; ; waits++) {
      const message = await exchange(url, options, write?.body);
      const { statusCode: status, headers } = message;
      const seconds = Number(headers['retry-after'] ?? 1);
      const mayWait = waits < MAX_WAITS && seconds <= MAX_WAIT_SECONDS;
      if (status !== 429 || !mayWait) {
        const body = Readable.toWeb(message) as ReadableStream<Uint8Array>;
        return new Response(body, { status });
      }
      message.destroy();
      await sleep(seconds * 1000, undefined, { signal });
    }
  };
}
