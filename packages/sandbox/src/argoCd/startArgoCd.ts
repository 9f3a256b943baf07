import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { inCheckout } from '../checkout';
import { Simulator } from '../controller/Simulator';
import type { GiteaClient } from '../gitea/GiteaClient';
import { garbageCollector } from '../kubernetes/garbageCollector';
import { installApis } from '../kubernetes/installApis';
import { KINDS } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { readManifests } from '../kubernetes/readManifests';
import type { Kubernetes, KubernetesApi } from '../kubernetes/startKubernetes';
import { allSettled } from '../process/allSettled';
import type { Server } from '../process/Server';
import { Teardown } from '../process/Teardown';
import { readFolder } from '../seed/readFolder';
import { argoCdRef } from './argoCdRef';
import { type ArgoCdServers, argoCdServers } from './argoCdServers';
import { bridgePlatform } from './bridgePlatform';
import { fleetApplications } from './fleetApplications';
import { keepOnLoopback } from './keepOnLoopback';
import { refreshOnPush } from './refreshOnPush';
import { retrySetsOnNewProject } from './retrySetsOnNewProject';
import { standInSets, VERSIONS } from './standInSets';
import { Trouble } from './Trouble';
import { WorkloadRoutes } from './WorkloadRoutes';

const MANIFESTS = 'packages/sandbox/manifests/argocd';

export type ArgoCdOptions = {
  /** With `argoCdCrds` installed. */
  management: KubernetesApi;
  workload: Kubernetes;
  git: GiteaClient;
  repo: string;
  logDirectory: string;
  onCrash?: (error: Error) => void;
};

export type ArgoCd = {
  /** Where the stand-ins of all clusters are installed. */
  workload: Kubernetes;
  /** Stop and start these to stage an outage. */
  servers: ArgoCdServers;
  trouble: Trouble;
  /** Starts the ApplicationSet controller and the garbage collectors. Call it once. */
  startInstalling(): Promise<unknown>;
  stop(): Promise<void>;
};

/** Starts a real Argo CD, which syncs the fleet, and can install stand-ins for the components on the workload cluster. */
export function startArgoCd(options: ArgoCdOptions): Promise<ArgoCd> {
  const { management, workload, git, repo, logDirectory, onCrash } = options;
  const { client } = management;
  const shared = { logDirectory, onCrash };

  return Teardown.onFailure(async teardown => {
    const start = (...servers: Server[]): Promise<unknown> =>
      allSettled(servers.map(each => teardown.adopt(each).start()));
    const servers = await argoCdServers(client.connection, shared, teardown);
    const routes = teardown.adopt(new WorkloadRoutes(workload));
    const nudges = new Simulator('nudges', logDirectory, (log, own) => {
      retrySetsOnNewProject(client, log, own);
      return refreshOnPush({ client, git, repo }, log, own);
    });
    // No controller runs before the addresses are safe.
    await allSettled([
      keepOnLoopback(client, routes, git.url, teardown),
      configure(client),
      start(servers.redis, servers.repoServer),
      teardown.adopt(nudges).start(),
    ]);

    const standIns = `${repo.split('/')[0]}/stand-ins`;
    const sets = standInSets(git.cloneUrl(standIns));
    await allSettled([
      start(servers.applicationController),
      publishStandIns(git, standIns),
      installApis(client, [
        ...fleetApplications(git.cloneUrl(repo)),
        ...sets.values(),
        ...bridgePlatform(git.cloneUrl(repo), git.cloneUrl(standIns)),
      ]),
    ]);

    return {
      workload,
      servers,
      trouble: new Trouble(client, workload.client, routes, sets),
      startInstalling: () =>
        start(
          servers.applicationSetController,
          garbageCollector(management, shared),
          garbageCollector(workload, {
            onCrash,
            logDirectory: join(logDirectory, 'workload'),
          }),
        ),
      stop: teardown.run,
    };
  });
}

async function publishStandIns(git: GiteaClient, repo: string): Promise<void> {
  const [organization, name] = repo.split('/');
  await git.createRepo(name, { organization });
  await git.commitFiles(repo, {
    message: 'Add the stand-ins',
    files: readFolder(inCheckout(MANIFESTS, 'stand-ins')),
  });
  for (const version of Object.values(VERSIONS)) {
    await git.request('POST', `/repos/${repo}/tags`, { tag_name: version });
  }
}

/** Follows examples/README.md. */
async function configure(client: KubernetesClient): Promise<void> {
  await installApis(client, [
    ...readManifests(inCheckout(MANIFESTS, 'setup')),
    ...readManifests(inCheckout('examples/admission')),
  ]);
  const healthChecks = inCheckout('examples/argocd/health-checks.patch.yaml');
  await client.patch(
    argoCdRef(KINDS.configMap, 'argocd-cm'),
    parse(readFileSync(healthChecks, 'utf8')),
  );
}
