import { KubeConfig } from '@kubernetes/client-node';
import { request as requestHttp } from 'node:http';
import { type RequestOptions, request as requestHttps } from 'node:https';
import { Readable } from 'node:stream';
import type { ClusterAccess } from '../config/readTargets';

/** Sends a request to a server: a GET, unless `write` is given. The body streams. */
export type Send = (
  pathAndQuery: string,
  signal: AbortSignal,
  write?: { method: string; contentType: string; body: string },
) => Promise<Response>;

/** Connects with one of the backend's own identities, none of which is the proxy's. */
export function connect({ cluster, kubeconfig, context }: ClusterAccess): Send {
  const config = new KubeConfig();
  if (kubeconfig) {
    config.loadFromFile(kubeconfig);
  } else if (process.env.KUBERNETES_SERVICE_HOST) {
    config.loadFromCluster();
  }
  if (context) {
    config.setCurrentContext(context);
  }
  const server = config.getCurrentCluster()?.server;
  if (!server) {
    throw new Error(
      `The backend has no way into the cluster '${cluster}'. Outside a pod, set kubernetes.kubeconfig on its target, and kubernetes.context unless the file has a current one.`,
    );
  }

  return async (pathAndQuery, signal, write) => {
    const options: RequestOptions = {
      signal,
      method: write?.method,
      headers: write ? { 'content-type': write.contentType } : {},
    };
    // Asked anew each time, since tokens expire.
    await config.applyToHTTPSOptions(options);
    const request = server.startsWith('http:') ? requestHttp : requestHttps;
    return new Promise((resolve, reject) => {
      request(server.replace(/\/$/, '') + pathAndQuery, options, message => {
        const body = Readable.toWeb(message) as ReadableStream<Uint8Array>;
        resolve(new Response(body, { status: message.statusCode }));
      })
        .on('error', reject)
        .end(write?.body);
    });
  };
}
