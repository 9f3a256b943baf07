import type { AuditorService } from '@backstage/backend-plugin-api';
import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import type { JsonObject } from '@backstage/types';
import type { FlowResponse } from './Flow';

type Audit = <Response extends FlowResponse>(
  flow: string,
  meta: JsonObject,
  work: () => Promise<Response>,
) => Promise<Response>;

const REFUSALS = [
  'InputError',
  'NotAllowedError',
  'NotFoundError',
  'ConflictError',
];

/** Records each request, what came of it, and how long it took. */
export function createAudit(
  auditor: AuditorService,
  metrics: MetricsService,
): Audit {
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
  return async (flow, meta, work) => {
    const startedAt = performance.now();
    const record = (result: string, errorType?: string): void =>
      duration.record((performance.now() - startedAt) / 1000, {
        'cluster_registration.flow': flow,
        'cluster_registration.result': result,
        ...(errorType && { 'error.type': errorType }),
      });
    const event = await auditor.createEvent({
      eventId: `resource-${flow}`,
      severityLevel: 'medium',
      meta,
    });
    const response = await work().catch(async (error: Error) => {
      record(REFUSALS.includes(error.name) ? 'refused' : 'failed', error.name);
      await event.fail({ error });
      throw error;
    });
    const { result, pullRequests } = response;
    record(meta.dryRun ? 'dry_run' : result);
    await event.success({
      meta: { result, pullRequests: pullRequests.map(({ url }) => url) },
    });
    return response;
  };
}
