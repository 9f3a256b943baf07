import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type RequestResponse,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { z as zod } from 'zod/v3';

type Zod = typeof zod;

/** The outputs that every action has. */
export const commonOutput = {
  result: (z: Zod) =>
    z
      .enum(['created', 'updated', 'unchanged'])
      .describe('What happened to the pull request'),
  pullRequests: (z: Zod) =>
    z
      .array(z.object({ url: z.string(), entityRefs: z.array(z.string()) }))
      .describe('Empty if Git says so already, or a dry run would open one'),
  pullRequestUrl: (z: Zod) =>
    z.string().optional().describe('The first pull request’s address'),
  entityRef: (z: Zod) =>
    z.string().optional().describe('The first cluster’s catalog entity'),
  warnings: (z: Zod) =>
    z
      .array(z.string())
      .describe('What did not stop the request, but deserves a look'),
};

type CommonOutput = {
  [Name in keyof typeof commonOutput]: zod.infer<
    ReturnType<(typeof commonOutput)[Name]>
  >;
};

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

/** The task's log shows an error's stack, which tells the person who was refused nothing. */
export function withoutStack(error: Error): never {
  throw Object.assign(error, { stack: error.message });
}
