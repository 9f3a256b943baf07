import { once } from 'node:events';
import { createConnection, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { toolsPath } from '../checkout';
import { writeKubeconfig } from '../kubernetes/kubeconfig';
import type { Connection } from '../kubernetes/types';
import { answersOk } from '../process/answersOk';
import { findProgram } from '../process/findProgram';
import { GO_SETTINGS } from '../process/goSettings';
import { claimPort, LOOPBACK } from '../process/ports';
import { Server, type ServerOptions } from '../process/Server';
import type { Teardown } from '../process/Teardown';
import { DATA_FOLDER, temporaryFolder } from '../process/temporaryFolder';
import { ARGO_CD_NAMESPACE } from './argoCdRef';

export type ArgoCdServers = Record<
  'redis' | 'repoServer' | 'applicationController' | 'applicationSetController',
  Server
>;

/** Argo CD's programs, not yet started. They inherit nothing from our environment. */
export async function argoCdServers(
  management: Connection,
  shared: Pick<ServerOptions, 'logDirectory' | 'onCrash'>,
  teardown: Teardown,
): Promise<ArgoCdServers> {
  const cwd = await temporaryFolder('argocd', teardown, DATA_FOLDER);
  const [redis, repo, repoMetrics, metrics] = await Promise.all(
    Array.from({ length: 4 }, () => claimPort('Argo CD')),
  );
  const at = (port: number): string => `${LOOPBACK}:${port}`;
  const env = {
    ...GO_SETTINGS,
    ...(await noWayOut(teardown)),
    PATH: toolsPath(),
    HOME: cwd,
    TMPDIR: cwd,
    KUBECONFIG: writeKubeconfig(
      join(cwd, 'kubeconfig'),
      management,
      ARGO_CD_NAMESPACE,
    ),
    ARGOCD_FAKE_IN_CLUSTER: 'true',
    ARGOCD_GPG_ENABLED: 'false',
    ARGOCD_TLS_DATA_PATH: cwd,
    ARGOCD_SSH_DATA_PATH: cwd,
    ARGOCD_PLUGINSOCKFILEPATH: cwd,
    ARGOCD_ASK_PASS_SOCK: join(cwd, 'ask-pass.sock'),
    // Or each cluster's cache wakes ten times a second.
    ARGOCD_CLUSTER_CACHE_BATCH_EVENTS_PROCESSING: 'false',
  };
  const program = (name: string, args: string[], healthPort?: number): Server =>
    new Server({
      ...shared,
      name,
      cwd,
      command: findProgram('argocd'),
      args: [...args, '--logformat=text'],
      env: { ...env, ARGOCD_BINARY_NAME: name },
      isReady: async () =>
        !healthPort || answersOk(`http://${at(healthPort)}/healthz`),
    });

  return {
    redis: new Server({
      ...shared,
      name: 'redis',
      cwd,
      command: findProgram('redis-server'),
      args: ['--bind', LOOPBACK, '--port', String(redis), '--save', ''],
      env: {},
      isReady: () => accepts(redis),
    }),
    repoServer: program(
      'argocd-repo-server',
      [
        `--address=${LOOPBACK}`,
        `--port=${repo}`,
        `--metrics-address=${LOOPBACK}`,
        `--metrics-port=${repoMetrics}`,
        `--redis=${at(redis)}`,
        '--disable-tls',
      ],
      repoMetrics,
    ),
    applicationController: program(
      'argocd-application-controller',
      [
        // On every interface: the address is fixed in Argo CD's source, and the listener cannot be switched off.
        `--metrics-port=${metrics}`,
        `--redis=${at(redis)}`,
        `--repo-server=${at(repo)}`,
        '--repo-server-plaintext',
        '--enable-k8s-event=none',
        '--self-heal-backoff-cap-seconds=20',
      ],
      metrics,
    ),
    // Nothing calls it, so nothing waits for it.
    applicationSetController: program('argocd-applicationset-controller', [
      '--metrics-addr=0',
      '--probe-addr=0',
      `--webhook-addr=${at(0)}`,
      `--argocd-repo-server=${at(repo)}`,
      '--repo-server-plaintext',
      '--enable-scm-providers=false',
    ]),
  };
}

/** For what no manifest shows, such as a remote Kustomize base: Git and Go get a proxy that hangs up. */
async function noWayOut(teardown: Teardown): Promise<NodeJS.ProcessEnv> {
  const deadEnd = createServer(socket => socket.destroy()).listen(0, LOOPBACK);
  await once(deadEnd, 'listening');
  teardown.add(() => void deadEnd.close());
  const proxy = `http://${LOOPBACK}:${(deadEnd.address() as AddressInfo).port}`;
  return {
    http_proxy: proxy,
    https_proxy: proxy,
    no_proxy: LOOPBACK,
    GIT_ALLOW_PROTOCOL: 'http',
    GIT_CONFIG_NOSYSTEM: 'true',
  };
}

async function accepts(port: number): Promise<boolean> {
  const socket = createConnection(port, LOOPBACK);
  await once(socket, 'connect');
  socket.destroy();
  return true;
}
