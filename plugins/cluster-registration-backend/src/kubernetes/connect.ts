import { request as requestHttp } from 'node:http';
import { type RequestOptions, request as requestHttps } from 'node:https';
import { Readable } from 'node:stream';
import type { ClusterConfig } from '../config/readTargets';

/** Sends a GET to an API server. The body streams. */
export type KubernetesGet = (
  pathAndQuery: string,
  signal: AbortSignal,
) => Promise<Response>;

/** Connects with the backend's own identity, which is not the proxy's. */
export async function connect({
  cluster,
  kubeconfig,
  context,
}: ClusterConfig): Promise<KubernetesGet> {
  const { KubeConfig } = await import('@kubernetes/client-node');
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

  return async (pathAndQuery, signal) => {
    const options: RequestOptions = { signal };
    // Asked anew each time, since tokens expire.
    await config.applyToHTTPSOptions(options);
    const request = server.startsWith('http:') ? requestHttp : requestHttps;
    return new Promise((resolve, reject) => {
      request(server.replace(/\/$/, '') + pathAndQuery, options, message => {
        const body = Readable.toWeb(message) as ReadableStream<Uint8Array>;
        resolve(new Response(body, { status: message.statusCode }));
      })
        .on('error', reject)
        .end();
    });
  };
}
