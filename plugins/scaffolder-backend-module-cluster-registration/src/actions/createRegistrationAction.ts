import {
  type AuthService,
  resolveSafeChildPath,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type CreateRequest,
  type PlanResponse,
  type RequestResponse,
  formatErrors,
  formatFinding,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { InputError } from '@backstage/errors';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { examples } from './createRegistrationAction.examples';
import { waitForEntity } from './waitForEntity';

/** The task's log shows an error's stack, which tells the person who was refused nothing. */
function withoutStack(error: Error): never {
  throw Object.assign(error, { stack: error.message });
}

/** Puts the file where the template editor shows it, and says what a real run would do. */
async function rehearse(
  plan: PlanResponse,
  workspace: string,
): Promise<RequestResponse> {
  const { action, entityRef, file, findings, pullRequest, ref } = plan;
  if (action === 'refuse') {
    throw new InputError(formatErrors(findings));
  }
  const path = resolveSafeChildPath(workspace, file.path);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, file.content);
  return {
    result: (
      { create: 'created', update: 'updated', none: 'unchanged' } as const
    )[action],
    pullRequests: pullRequest
      ? [{ url: pullRequest.url, entityRefs: [entityRef] }]
      : [],
    entityRef,
    findings,
    ref,
  };
}

/**
 * Creates the `clusterRegistration:create` action.
 *
 * @public
 */
export function createRegistrationAction(options: {
  auth: AuthService;
  catalog: CatalogService;
  clusterRegistration: ClusterRegistrationService;
}) {
  const { auth, catalog, clusterRegistration } = options;
  return createTemplateAction({
    id: 'clusterRegistration:create',
    description:
      'Opens a pull request that registers a cluster. Running it again updates that pull request, or leaves it alone.',
    examples,
    supportsDryRun: true,
    schema: {
      input: {
        name: z => z.string().describe('The cluster’s name'),
        owner: z =>
          z
            .string()
            .describe('The group that owns it, such as group:default/payments'),
        namespace: z =>
          z
            .string()
            .optional()
            .describe(
              'Where the manifest goes. Needed if the owner has several',
            ),
        spec: z =>
          z
            .record(z.unknown())
            .optional()
            .describe('The manifest’s spec, merged over the preset’s'),
        preset: z =>
          z.string().optional().describe('The id of a configured preset'),
        profile: z =>
          z
            .string()
            .optional()
            .describe('The id of a profile. Defaults to cluster-registration'),
        target: z =>
          z
            .string()
            .optional()
            .describe('The id of a configured target. Defaults to the first'),
        description: z =>
          z.string().optional().describe('What the cluster is for'),
        labels: z =>
          z
            .record(z.unknown())
            .optional()
            .describe('The manifest’s own labels'),
        annotations: z =>
          z
            .record(z.unknown())
            .optional()
            .describe('The manifest’s own annotations'),
      },
      output: {
        result: z =>
          z
            .enum(['created', 'updated', 'unchanged'])
            .describe('What happened to the pull request'),
        pullRequests: z =>
          z
            .array(
              z.object({ url: z.string(), entityRefs: z.array(z.string()) }),
            )
            .describe(
              'Empty if the same manifest is merged already, or a dry run would open one',
            ),
        pullRequestUrl: z =>
          z.string().optional().describe('The first pull request’s address'),
        warnings: z =>
          z
            .array(z.string())
            .describe('What did not stop the request, but deserves a look'),
        entityRef: z => z.string().describe('The cluster’s catalog entity'),
        resourceRef: z =>
          z
            .string()
            .describe('The cluster as <target>/<profile>/<namespace>/<name>'),
      },
    },
    async handler(ctx) {
      const request = ctx.input as CreateRequest;
      const credentials = await ctx.getInitiatorCredentials();
      const call = { credentials, signal: ctx.signal };
      const response = ctx.isDryRun
        ? clusterRegistration
            .planRequest(request, call)
            .then(plan => rehearse(plan, ctx.workspacePath))
        : clusterRegistration.submitRequest(request, call);
      const { result, pullRequests, entityRef, ref, findings } =
        await response.catch(withoutStack);

      for (const finding of findings) {
        ctx.logger[finding.severity === 'warning' ? 'warn' : 'info'](
          formatFinding(finding),
        );
      }
      const url = pullRequests[0]?.url;
      ctx.logger.info(
        [
          ctx.isDryRun ? 'Dry run. The result would be:' : 'Result:',
          result,
          url ?? '',
        ]
          .join(' ')
          .trim(),
      );

      // A person is about to click the link to the entity. CI is not.
      if (!ctx.isDryRun && auth.isPrincipal(credentials, 'user')) {
        await waitForEntity(catalog, entityRef, credentials);
      }
      ctx.output('result', result);
      ctx.output('pullRequests', pullRequests);
      ctx.output('pullRequestUrl', url);
      ctx.output(
        'warnings',
        findings
          .filter(({ severity }) => severity === 'warning')
          .map(formatFinding),
      );
      ctx.output('entityRef', entityRef);
      ctx.output('resourceRef', formatResourceRef(ref));
    },
  });
}
