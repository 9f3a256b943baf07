import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { answersOk } from '../process/answersOk';
import { findProgram } from '../process/findProgram';
import { GO_SETTINGS } from '../process/goSettings';
import { claimPort, LOOPBACK } from '../process/ports';
import { Server } from '../process/Server';
import { Teardown } from '../process/Teardown';
import { DATA_FOLDER, temporaryFolder } from '../process/temporaryFolder';
import { writeKubeconfig } from './kubeconfig';
import { KubernetesClient } from './KubernetesClient';
import { send } from './send';

export type KubernetesOptions = {
  /** For data and credentials. By default a temporary folder, removed on stop. */
  directory?: string;
  logDirectory?: string;
  port?: number;
  onCrash?: (error: Error) => void;
};

export type KubernetesApi = {
  url: string;
  caFile: string;
  /** The administrator's token, kubeconfig file and client. */
  token: string;
  kubeconfig: string;
  client: KubernetesClient;
  stop(): Promise<void>;
};

export type Kubernetes = KubernetesApi & {
  etcdUrl: string;
  /** Stop and start these to stage an outage. The data stays. */
  servers: { etcd: Server; apiServer: Server };
};

/** Starts a real etcd and kube-apiserver with RBAC. No controllers run, so nothing is garbage collected. */
export function startKubernetes(
  options: KubernetesOptions = {},
): Promise<Kubernetes> {
  return Teardown.onFailure(async teardown => {
    const port = await claimPort('the Kubernetes API server', options.port);
    const directory =
      options.directory ??
      (await temporaryFolder('kubernetes', teardown, DATA_FOLDER));
    await mkdir(directory, { recursive: true, mode: 0o700 });
    const shared = {
      logDirectory: options.logDirectory ?? directory,
      onCrash: options.onCrash,
      cwd: directory,
    };

    const etcdUrl = `http://${LOOPBACK}:${await claimPort('etcd')}`;
    const peerUrl = `http://${LOOPBACK}:${await claimPort('etcd')}`;
    const etcd = new Server({
      ...shared,
      name: 'etcd',
      command: findProgram('etcd'),
      args: etcdArguments(etcdUrl, peerUrl),
      env: {
        ...GO_SETTINGS,
        // Without this etcd 3.4 refuses to start on Arm.
        ...(process.arch === 'arm64' && { ETCD_UNSUPPORTED_ARCH: 'arm64' }),
      },
      isReady: () => answersOk(`${etcdUrl}/health`),
    });
    await teardown.adopt(etcd).start();

    const connection = {
      url: `https://${LOOPBACK}:${port}`,
      caFile: join(directory, 'certificates/apiserver.crt'),
      token: await writeCredentials(directory),
    };
    const client = new KubernetesClient(connection);
    const apiServer = new Server({
      ...shared,
      name: 'kube-apiserver',
      command: findProgram('kube-apiserver'),
      args: apiServerArguments(port, etcdUrl),
      env: GO_SETTINGS,
      isReady: async () => {
        const signal = AbortSignal.timeout(5_000);
        (await send(connection, '/readyz', { signal })).resume();
        await client.request('/api/v1/namespaces/default', { signal });
        return true;
      },
    });
    await teardown.adopt(apiServer).start();

    return {
      ...connection,
      kubeconfig: writeKubeconfig(join(directory, 'kubeconfig'), connection),
      client,
      etcdUrl,
      servers: { etcd, apiServer },
      stop: teardown.run,
    };
  });
}

/** Returns the administrator's token. */
async function writeCredentials(directory: string): Promise<string> {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const files = {
    'tokens.csv': `${token},admin,admin,system:masters\n`,
    'signing.key': privateKey.export({ type: 'sec1', format: 'pem' }),
  };
  for (const [name, content] of Object.entries(files)) {
    await writeFile(join(directory, name), content, { mode: 0o600 });
  }
  return token;
}

function etcdArguments(clientUrl: string, peerUrl: string): string[] {
  return [
    '--data-dir=etcd',
    `--listen-client-urls=${clientUrl}`,
    `--advertise-client-urls=${clientUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
    '--logger=zap',
    '--log-level=warn',
  ];
}

function apiServerArguments(port: number, etcdUrl: string): string[] {
  return [
    `--etcd-servers=${etcdUrl}`,
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    `--secure-port=${port}`,
    '--cert-dir=certificates',
    '--token-auth-file=tokens.csv',
    '--authorization-mode=RBAC',
    '--service-account-issuer=https://kubernetes.default.svc',
    '--service-account-key-file=signing.key',
    '--service-account-signing-key-file=signing.key',
    '--service-cluster-ip-range=10.96.0.0/24',
    // The reconciler refuses a loopback address.
    '--endpoint-reconciler-type=none',
    // No controller creates the default ServiceAccounts that this plugin expects.
    '--disable-admission-plugins=ServiceAccount',
    // Nobody reads its metrics.
    '--etcd-count-metric-poll-period=0',
    // Streamed lists need a newer etcd.
    '--feature-gates=WatchList=false',
  ];
}
