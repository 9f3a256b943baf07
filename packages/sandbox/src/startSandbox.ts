import { loadConfigurations } from '@cluster-registration/crossplane';
import { randomBytes } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { argoCdCrds } from './argoCd/argoCdCrds';
import { type ArgoCd, startArgoCd } from './argoCd/startArgoCd';
import { startGitea } from './gitea/startGitea';
import { installApis } from './kubernetes/installApis';
import { writeKubeconfig } from './kubernetes/kubeconfig';
import {
  type KubernetesApi,
  type KubernetesOptions,
  startKubernetes,
} from './kubernetes/startKubernetes';
import { buildFrontend } from './portal/buildFrontend';
import type { PortalEnvironment } from './portal/PortalEnvironment';
import { startPortal } from './portal/startPortal';
import { allSettled } from './process/allSettled';
import { claimPort } from './process/ports';
import { Teardown } from './process/Teardown';
import { DATA_FOLDER, temporaryFolder } from './process/temporaryFolder';
import type { Sandbox, SandboxOptions } from './Sandbox';
import { createRepository } from './seed/createRepository';
import { readDatabaseExample } from './seed/databaseExample';
import { installPlatform } from './seed/installPlatform';
import { issueToken } from './seed/issueToken';
import { seedFleet, WAITING_CLUSTER, waitForFleet } from './seed/seedFleet';
import { borrowKubernetes } from './shared/borrowKubernetes';
import { createSimulators } from './simulators/createSimulators';
import { Clusterbook } from './simulators/operator/Clusterbook';
import { serveClusterbook } from './simulators/operator/serveClusterbook';

const POOLS = ['10.31.103', '10.31.104'];
const DNS_ZONE = 'example.org';
const SIGN_IN = { username: 'reviewer', password: 'sandbox' };

/** Starts the servers, the simulators and the portal from nothing, and resolves when all are ready. */
export function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  return startAround(options, async (settings, teardown) => {
    const kubernetes = teardown.adopt(await startKubernetes(settings));
    await installPlatform(kubernetes.client);
    return kubernetes;
  });
}

/** For a suite that needs no portal and leaves the API server running, which other suites can then share. */
export function borrowSandbox(
  options: Pick<
    SandboxOptions,
    'seed' | 'kubeconfigDelayMs' | 'manifests'
  > = {},
): Promise<Sandbox<KubernetesApi>> {
  return startAround({ ...options, portal: false }, async (_, teardown) =>
    teardown.adopt(await borrowKubernetes('platform')),
  );
}

function startAround<Cluster extends KubernetesApi>(
  options: SandboxOptions,
  getCluster: (
    settings: KubernetesOptions,
    teardown: Teardown,
  ) => Promise<Cluster>,
): Promise<Sandbox<Cluster>> {
  const { ports = {}, seed = true, portal: withPortal = true } = options;
  const { onProgress, onCrash = error => console.error(error.message) } =
    options;

  return Teardown.onFailure(async teardown => {
    const portalPort = await claimPort('the portal', ports.portal);
    await claimPort('Gitea', ports.gitea);
    await claimPort('the Kubernetes API server', ports.kubernetes);
    if (withPortal) {
      await buildFrontend();
    }
    const { dataDirectory, workloadDirectory, logDirectory } =
      await clearFolders(
        options.directory ??
          (await temporaryFolder('all', teardown, DATA_FOLDER)),
      );
    const shared = { logDirectory, onCrash };

    onProgress?.('Starting etcd, kube-apiserver and Gitea');
    const [kubernetes, { gitea, repo, bot }, workload] = await allSettled([
      getCluster(
        { ...shared, directory: dataDirectory, port: ports.kubernetes },
        teardown,
      ),
      startGitea({
        ...shared,
        ...SIGN_IN,
        port: ports.gitea,
        allHooks: options.allHooks,
      }).then(async started => ({
        gitea: teardown.adopt(started),
        ...(await createRepository(started)),
      })),
      options.argoCd &&
        startKubernetes({
          directory: workloadDirectory,
          logDirectory: join(logDirectory, 'workload'),
          onCrash,
        }).then(started => teardown.adopt(started)),
    ]);

    await installApis(kubernetes.client, [
      ...(options.argoCd ? argoCdCrds() : []),
      ...(options.manifests ?? []),
    ]);

    onProgress?.('Starting the simulators');
    const clusterbook = new Clusterbook(DNS_ZONE);
    POOLS.forEach(pool => clusterbook.setPool(pool));
    const simulators = createSimulators({
      kubernetes: kubernetes.client,
      git: gitea.client,
      repo,
      compositions: [...loadConfigurations(), readDatabaseExample()].map(
        each => each.composition,
      ),
      clusterbook,
      kubeconfigDelayMs: options.kubeconfigDelayMs ?? 3_000,
      argoCd: options.argoCd,
      logDirectory,
    });
    if (seed) {
      simulators.kubeconfigs.withhold(WAITING_CLUSTER);
      await seedFleet(repo, gitea.client, bot.client);
    }
    for (const simulator of Object.values(simulators)) {
      await teardown.adopt(simulator).start();
    }

    const kubeconfigFor = async (account: 'backend' | 'dry-run') =>
      writeKubeconfig(join(dataDirectory, `${account}.kubeconfig`), {
        ...kubernetes.client.connection,
        token: await issueToken(kubernetes.client, account),
      });
    const environment: PortalEnvironment = {
      PORTAL_URL: `http://localhost:${portalPort}`,
      PORTAL_PORT: String(portalPort),
      CI_TOKEN: randomBytes(24).toString('hex'),
      GITEA_URL: gitea.url,
      GITEA_HOST: new URL(gitea.url).host,
      GITEA_USERNAME: bot.username,
      GITEA_TOKEN: bot.token,
      GITEA_REPO: repo,
      GITEA_LOGIN: gitea.username,
      GITEA_PASSWORD: gitea.password,
      KUBERNETES_URL: kubernetes.url,
      KUBERNETES_CA_FILE: kubernetes.caFile,
      KUBERNETES_PROXY_TOKEN: await issueToken(kubernetes.client, 'proxy'),
      BACKEND_KUBECONFIG: await kubeconfigFor('backend'),
      DRY_RUN_KUBECONFIG: await kubeconfigFor('dry-run'),
      CLUSTERBOOK_URL: teardown.adopt(await serveClusterbook(clusterbook)).url,
    };

    async function startFleet(): Promise<ArgoCd | undefined> {
      const argoCd = workload
        ? teardown.adopt(
            await startArgoCd({
              ...shared,
              management: kubernetes,
              workload,
              git: gitea.client,
              repo,
            }),
          )
        : undefined;
      if (seed) {
        await waitForFleet(kubernetes.client, logDirectory);
      }
      return argoCd;
    }

    onProgress?.(`Starting the portal${options.argoCd ? ' and Argo CD' : ''}`);
    const [argoCd, portal] = await allSettled([
      startFleet(),
      withPortal
        ? startPortal(environment, {
            ...shared,
            build: false,
            appConfig: options.appConfig,
          }).then(started => teardown.adopt(started))
        : undefined,
    ]);
    // Last, or it would compete with the portal, and go through every set for each seeded cluster.
    await argoCd?.startInstalling();

    return {
      state: {
        portalUrl: environment.PORTAL_URL,
        ciToken: environment.CI_TOKEN,
        kubeconfig: kubernetes.kubeconfig,
        workloadKubeconfig: argoCd?.workload.kubeconfig,
        gitea: { url: gitea.url, token: gitea.token, repo },
      },
      environment,
      logDirectory,
      kubernetes,
      gitea,
      portal,
      argoCd,
      simulators,
      clusterbook,
      stop: teardown.run,
    };
  });
}

async function clearFolders(directory: string) {
  const folders = {
    dataDirectory: resolve(directory, 'kubernetes'),
    workloadDirectory: resolve(directory, 'workload'),
    logDirectory: resolve(directory, 'logs'),
  };
  for (const folder of Object.values(folders)) {
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true, mode: 0o700 });
  }
  return folders;
}
