import type {
  LifecycleService,
  LoggerService,
  RootConfigService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { readDurationFromConfig } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { setMaxListeners } from 'node:events';
import { readProfiles } from '../config/readProfiles';
import { readTargets } from '../config/readTargets';
import { createGitHost } from '../git/createGitHost';
import { connect } from '../kubernetes/connect';
import { World } from '../world/World';
import { ClusterIndex } from './ClusterIndex';
import { FleetIndex, type Target } from './FleetIndex';
import { RepositoryIndex } from './RepositoryIndex';

export type FleetIndexOptions = {
  config: RootConfigService;
  lifecycle: LifecycleService;
  logger: LoggerService;
  scheduler: SchedulerService;
  onChange: () => void;
};

const POLL_INTERVAL = 'clusterRegistration.pollInterval';

/** Builds the index and keeps it current. It fills in the background, so an outage does not stop the portal. */
export async function startFleetIndex(
  options: FleetIndexOptions,
): Promise<FleetIndex> {
  const { config, lifecycle, logger, scheduler, onChange } = options;
  const profiles = readProfiles(config);
  const integrations = ScmIntegrations.fromConfig(config);

  const clusters = new Map<string, ClusterIndex>();
  const targets: Target[] = [];
  for (const target of readTargets(config)) {
    const name = target.kubernetes.cluster;
    const cluster =
      clusters.get(name) ??
      new ClusterIndex(
        connect(target.kubernetes),
        profiles,
        logger.child({ cluster: name }),
        onChange,
      );
    clusters.set(name, cluster);
    const host = createGitHost(target.repository, integrations);
    targets.push({
      config: target,
      cluster,
      world: World.connect(target),
      repository: new RepositoryIndex(target, host, profiles, onChange),
    });
  }

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const following = [...clusters.values()].map(cluster =>
    cluster.follow(stop.signal),
  );
  lifecycle.addShutdownHook(async () => {
    stop.abort();
    await Promise.all(following);
  });

  for (const { config: target, repository } of targets) {
    await scheduler.scheduleTask({
      id: `read-repository-${target.id}`,
      // Every replica keeps an index of its own.
      scope: 'local',
      frequency: config.has(POLL_INTERVAL)
        ? readDurationFromConfig(config, { key: POLL_INTERVAL })
        : { seconds: 30 },
      timeout: { minutes: 10 },
      fn: () =>
        repository.refresh().catch((error: Error) => {
          logger.warn(
            `Cannot read the target '${target.id}': ${error.message}`,
          );
        }),
    });
  }
  return new FleetIndex(targets, profiles);
}
