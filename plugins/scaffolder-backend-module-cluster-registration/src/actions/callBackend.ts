import type {
  BackstageCredentials,
  LoggerService,
} from '@backstage/backend-plugin-api';
import {
  type Finding,
  formatFindingsLog,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { CallOptions } from '@cluster-registration/backstage-plugin-cluster-registration-node';

type Context = {
  logger: LoggerService;
  signal?: AbortSignal;
  getInitiatorCredentials(): Promise<BackstageCredentials>;
};

/** Calls on behalf of whoever started the task, and passes a refusal's findings on. */
export async function callBackend<T>(
  ctx: Context,
  call: (options: CallOptions) => Promise<T>,
): Promise<T> {
  const credentials = await ctx.getInitiatorCredentials();
  return call({ credentials, signal: ctx.signal }).catch(
    (error: Error & { findings?: Finding[] }) => {
      const errors = error.findings?.filter(
        ({ severity }) => severity === 'error',
      );
      if (errors?.length) {
        // No LOG_LEVEL drops this level.
        ctx.logger.error(formatFindingsLog(errors));
      }
      // The task's log shows an error's stack, which tells the person who was refused nothing.
      throw Object.assign(error, { stack: error.message });
    },
  );
}
