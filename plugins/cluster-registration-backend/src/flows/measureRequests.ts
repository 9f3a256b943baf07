import type { AuditorService } from '@backstage/backend-plugin-api';
import type { MetricsService } from '@backstage/backend-plugin-api/alpha';

const REFUSALS = [
  'InputError',
  'NotAllowedError',
  'NotFoundError',
  'ConflictError',
];

/** An auditor that also times each request, as every flow passes through it once. */
export function measureRequests(
  auditor: AuditorService,
  metrics: MetricsService,
): AuditorService {
  const duration = metrics.createHistogram(
    'cluster_registration.request.duration',
    {
      description: 'How long a request took to be carried out or refused',
      unit: 's',
      advice: {
        explicitBucketBoundaries: [
          0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300,
        ],
      },
    },
  );
  return {
    async createEvent(options) {
      const startedAt = performance.now();
      const record = (result: string, errorType?: string): void =>
        duration.record((performance.now() - startedAt) / 1000, {
          'cluster_registration.flow': options.eventId.replace('resource-', ''),
          'cluster_registration.result': result,
          ...(errorType && { 'error.type': errorType }),
        });
      const event = await auditor.createEvent(options);
      return {
        success(outcome) {
          record(options.meta?.dryRun ? 'dry_run' : `${outcome?.meta?.result}`);
          return event.success(outcome);
        },
        fail(outcome) {
          const { name } = outcome.error;
          record(REFUSALS.includes(name) ? 'refused' : 'failed', name);
          return event.fail(outcome);
        },
      };
    },
  };
}
