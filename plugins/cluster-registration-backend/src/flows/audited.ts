import type { AuditorService } from '@backstage/backend-plugin-api';
import type { JsonObject } from '@backstage/types';
import type { RequestResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Caller } from '../auth/Caller';

export type AuditedRequest = {
  auditor: AuditorService;
  eventId: string;
  caller: Caller;
  meta: JsonObject;
};

/** Records a request that may open pull requests, and what came of it. */
export async function audited<
  T extends Pick<RequestResponse, 'result' | 'pullRequests'>,
>(
  { auditor, eventId, caller, meta }: AuditedRequest,
  work: () => Promise<T>,
): Promise<T> {
  const event = await auditor.createEvent({
    eventId,
    severityLevel: 'medium',
    // The actor of a task that a service started is the scaffolder, so the requester stands here too.
    meta: { requester: caller.name, ...meta },
  });
  const response = await work().catch(async (error: Error) => {
    await event.fail({ error });
    throw error;
  });
  await event.success({
    meta: {
      result: response.result,
      pullRequests: response.pullRequests.map(({ url }) => url),
    },
  });
  return response;
}
