import type {
  LifecycleService,
  LoggerService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { ScmIntegrations } from '@backstage/integration';
import { BUILT_IN_PROFILES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { CatalogAccess } from '../status/entities/ForeignEntities';
import { followRivals } from '../status/claims/followRivals';
import { readTargets } from '../config/readTargets';
import { createGitHost } from '../git/createGitHost';
import { connect } from '../kubernetes/connect';
import { measureGitCalls } from '../git/measureGitCalls';
import { measureIndexAge } from './measureIndexAge';
import { World } from '../kubernetes/World';
import { ClusterIndex } from './ClusterIndex';
import { FleetIndex, type Target } from './FleetIndex';
import { RepositoryIndex } from './RepositoryIndex';

export type FleetIndexOptions = CatalogAccess & {
  config: RootConfigService;
  lifecycle: LifecycleService;
  logger: LoggerService;
  metrics: MetricsService;
};

/** Builds the index and keeps it current. It fills in the background, so an outage does not stop the portal. */
export async function startFleetIndex(
  options: FleetIndexOptions,
): Promise<FleetIndex> {
  const { config, lifecycle, logger, metrics } = options;
  const profiles = [...BUILT_IN_PROFILES];
  const integrations = ScmIntegrations.fromConfig(config);

  const clusters = new Map<string, ClusterIndex>();
  const targets: Target[] = [];
  const fleet = new FleetIndex(targets, logger, options);
  lifecycle.addShutdownHook(fleet.foreignEntities.start());
  const onChange = (keys: string[]): void => fleet.rejoin(keys);
  for (const target of readTargets(config)) {
    const name = target.kubernetes.cluster;
    const cluster =
      clusters.get(name) ??
      new ClusterIndex({
        get: connect(target.kubernetes),
        logger: logger.child({ cluster: name }),
        onChange,
        onRelatedChange: profile => fleet.touchProfile(profile),
      });
    clusters.set(name, cluster);
    const host = createGitHost(target.repository, integrations, {
      observer: measureGitCalls(metrics, target),
    });
    targets.push({
      config: target,
      cluster,
      world: World.connect(target),
      repository: new RepositoryIndex(target, host, profiles, onChange),
    });
  }

  profiles.forEach(profile => fleet.serve(profile));
  measureIndexAge(fleet, options);
  lifecycle.addShutdownHook(async () => {
    await Promise.all([...clusters.values()].map(cluster => cluster.stop()));
  });

  lifecycle.addShutdownHook(followRivals(fleet, logger));
  lifecycle.addShutdownHook(fleet.investigator.start());
  return fleet;
}
