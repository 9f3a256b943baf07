import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { inCheckout } from '../checkout';
import { Simulator } from '../controller/Simulator';
import type { GiteaClient } from '../gitea/GiteaClient';
import { garbageCollector } from '../kubernetes/garbageCollector';
import { KINDS } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { readManifests } from '../kubernetes/readManifests';
import {
  type Kubernetes,
  type KubernetesApi,
  startKubernetes,
} from '../kubernetes/startKubernetes';
import { allSettled } from '../process/allSettled';
import type { Server } from '../process/Server';
import { Teardown } from '../process/Teardown';
import { readFolder } from '../seed/readFolder';
import { argoCdRef } from './argoCdRef';
import { type ArgoCdServers, argoCdServers } from './argoCdServers';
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
  git: GiteaClient;
  repo: string;
  /** For the workload cluster's data and credentials. */
  directory: string;
  logDirectory: string;
  onCrash?: (error: Error) => void;
};

export type ArgoCd = {
  /** Where the stand-ins of all clusters are installed. */
  workload: Kubernetes;
  /** Stop and start these to stage an outage. */
  servers: ArgoCdServers;
  trouble: Trouble;
  stop(): Promise<void>;
};

/**
 * Starts a real Argo CD, which syncs the fleet. Once the caller starts the ApplicationSet
 * controller, it also installs stand-ins for the components on a second API server.
 */
export function startArgoCd(options: ArgoCdOptions): Promise<ArgoCd> {
  const { management, git, repo, directory, logDirectory, onCrash } = options;
  const { client } = management;
  const shared = { logDirectory, onCrash };
  const forWorkload = { onCrash, logDirectory: join(logDirectory, 'workload') };

  return Teardown.onFailure(async teardown => {
    const start = (...servers: Server[]): Promise<unknown> =>
      allSettled(servers.map(each => teardown.adopt(each).start()));
    const servers = await argoCdServers(client.connection, shared, teardown);
    const starting = startKubernetes({ ...forWorkload, directory }).then(
      started => teardown.adopt(started),
    );
    const routes = teardown.adopt(new WorkloadRoutes(starting));
    const nudges = new Simulator('nudges', logDirectory, (log, own) => {
      retrySetsOnNewProject(client, log, own);
      return refreshOnPush({ client, git, repo }, log, own);
    });

    async function syncFleet(): Promise<void> {
      await allSettled([
        configure(client),
        keepOnLoopback(client, routes, git.url, teardown),
        start(servers.redis, servers.repoServer),
        teardown.adopt(nudges).start(),
      ]);
      for (const manifest of fleetApplications(git.cloneUrl(repo))) {
        await client.apply(manifest);
      }
      await start(
        servers.applicationController,
        garbageCollector(management, shared),
      );
    }

    const standIns = `${repo.split('/')[0]}/stand-ins`;
    const sets = standInSets(git.cloneUrl(standIns));
    const [workload] = await allSettled([
      starting,
      syncFleet(),
      publishStandIns(git, standIns),
    ]);
    await start(garbageCollector(workload, forWorkload));
    for (const set of sets.values()) {
      await client.apply(set);
    }

    const trouble = new Trouble(client, workload.client, routes, sets);
    return { workload, servers, trouble, stop: teardown.run };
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
  for (const manifest of [
    ...readManifests(inCheckout(MANIFESTS, 'setup')),
    ...readManifests(inCheckout('examples/admission')),
  ]) {
    await client.apply(manifest);
  }
  const healthChecks = inCheckout('examples/argocd/health-checks.patch.yaml');
  await client.patch(
    argoCdRef(KINDS.configMap, 'argocd-cm'),
    parse(readFileSync(healthChecks, 'utf8')),
  );
}
