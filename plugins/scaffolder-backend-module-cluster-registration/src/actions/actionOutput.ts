import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type RequestResponse,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { z } from 'zod/v3';

/** The outputs that every action has. */
export const commonOutput = z.object({
  result: z
    .enum(['created', 'updated', 'unchanged'])
    .describe('What happened to the pull request'),
  pullRequests: z
    .array(z.object({ url: z.string(), entityRefs: z.array(z.string()) }))
    .describe('Empty if Git says so already, or a dry run would open one'),
  pullRequestUrl: z
    .string()
    .optional()
    .describe('The first pull request’s address'),
  entityRef: z
    .string()
    .optional()
    .describe('The first cluster’s catalog entity'),
  warnings: z
    .array(z.string())
    .describe('What did not stop the request, but deserves a look'),
});

/** The outputs of an action on one resource. */
export const resourceOutput = commonOutput.extend({
  resourceRef: z
    .string()
    .describe('The cluster as <target>/<profile>/<namespace>/<name>'),
});

type CommonOutput = z.infer<typeof commonOutput>;

type Context = {
  isDryRun?: boolean;
  logger: LoggerService;
  output(
    name: keyof CommonOutput,
    value: CommonOutput[keyof CommonOutput],
  ): void;
};

type Response = Pick<
  RequestResponse,
  'result' | 'pullRequests' | 'findings'
> & { entityRef?: string };

/** Logs what the backend did, and sets {@link commonOutput}. */
export function reportResponse(
  ctx: Context,
  { result, pullRequests, findings, entityRef }: Response,
): void {
  for (const finding of findings) {
    ctx.logger[finding.severity === 'warning' ? 'warn' : 'info'](
      formatFinding(finding),
    );
  }
  const urls = pullRequests.map(({ url }) => url);
  ctx.logger.info(
    [
      ctx.isDryRun ? 'Dry run. The result would be:' : 'Result:',
      result,
      ...urls,
    ].join(' '),
  );
  ctx.output('result', result);
  ctx.output('pullRequests', pullRequests);
  ctx.output('pullRequestUrl', urls[0]);
  ctx.output('entityRef', entityRef ?? pullRequests[0]?.entityRefs[0]);
  ctx.output(
    'warnings',
    findings
      .filter(({ severity }) => severity === 'warning')
      .map(formatFinding),
  );
}
