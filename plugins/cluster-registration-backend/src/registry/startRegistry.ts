import { ScmIntegrations } from '@backstage/integration';
import type { Profile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { argoCdAccessOf, readTargets } from '../config/readTargets';
import type { Core } from '../coreDeps';
import { measureGitCalls } from '../git/measureGitCalls';
import type { RegisteredHosts } from '../git/RegisteredHosts';
import { connect } from '../kubernetes/connect';
import { Sources } from '../kubernetes/Sources';
import { ArgoCdIndex } from '../indexes/argoCd/ArgoCdIndex';
import { ClusterIndex } from '../indexes/cluster/ClusterIndex';
import { measureIndexAge } from './measureIndexAge';
import { Registry } from './Registry';
import { RepositoryIndex } from '../indexes/repository/RepositoryIndex';

/** Connects to the configured targets. Their indexes fill in the background, so an outage does not stop the portal. */
export function startRegistry(
  services: Core<'config' | 'lifecycle' | 'logger' | 'metrics'>,
  profiles: readonly Profile[],
  hosts: RegisteredHosts,
): Registry {
  const { config, lifecycle, logger, metrics } = services;
  const integrations = ScmIntegrations.fromConfig(config);

  const registry = new Registry();
  const clusters = new Map<string, ClusterIndex>();
  const argoCds = new Map<string, ArgoCdIndex>();
  const onChange = (keys: string[]): void => void registry.emit('read', keys);
  for (const target of readTargets(config)) {
    const name = target.kubernetes.cluster;
    const cluster =
      clusters.get(name) ??
      new ClusterIndex({
        get: connect(target.kubernetes),
        logger: logger.child({ cluster: name }),
        onChange,
        onRelatedChange: id => registry.emit('profile', id),
      });
    clusters.set(name, cluster);
    const access = argoCdAccessOf(target);
    const { namespaces } = target.argoCd;
    const place = [
      access.kubeconfig,
      access.context,
      [...namespaces].sort(),
    ].join(' ');
    const argoCd =
      argoCds.get(place) ??
      new ArgoCdIndex(
        connect(access),
        namespaces,
        logger.child({ cluster: access.cluster }),
      );
    argoCds.set(place, argoCd);
    const host = hosts.createHost({
      repository: target.repository,
      integrations,
      observer: measureGitCalls(metrics, target),
    });
    registry.targets.push({
      config: target,
      cluster,
      argoCd,
      sources: Sources.connect(target),
      repository: new RepositoryIndex(target, host, profiles, onChange),
    });
  }

  profiles.forEach(profile => registry.serve(profile));
  argoCds.forEach(argoCd => lifecycle.addShutdownHook(argoCd.start()));
  measureIndexAge(registry, services);
  lifecycle.addShutdownHook(async () => {
    await Promise.all([...clusters.values()].map(cluster => cluster.stop()));
  });
  return registry;
}
