import type { MetricsServiceObservableCallback } from '@backstage/backend-plugin-api/alpha';
import type { Core } from '../coreDeps';
import type { Registry } from './Registry';

/** Reports how long ago each target's sources were last read. One that never was counts from the start. */
export function measureIndexAge(
  registry: Registry,
  services: Core<'lifecycle' | 'metrics'>,
): void {
  const startedAt = Date.now();
  const observe: MetricsServiceObservableCallback = result => {
    const now = Date.now();
    for (const { config, repository, cluster } of registry.targets) {
      // A kind that is not installed, or not served here, has no watch to hear from.
      const heardAt = cluster
        .allServed()
        .map(({ state, currentAt, notInstalled }) =>
          notInstalled
            ? now
            : (currentAt ?? (state === 'current' ? now : startedAt)),
        );
      const readAt = {
        git: repository.currentAt ?? startedAt,
        kubernetes: Math.min(now, ...heardAt),
      };
      for (const [source, at] of Object.entries(readAt)) {
        result.observe((now - at) / 1000, {
          'cluster_registration.target': config.id,
          'cluster_registration.source': source,
        });
      }
    }
  };
  const age = services.metrics.createObservableGauge(
    'cluster_registration.index.age',
    { description: 'How long ago a source was last read', unit: 's' },
  );
  age.addCallback(observe);
  services.lifecycle.addShutdownHook(() => age.removeCallback(observe));
}
