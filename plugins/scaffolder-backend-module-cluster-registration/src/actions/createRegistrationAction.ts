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
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { InputError } from '@backstage/errors';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { commonOutput, reportResponse, withoutStack } from './actionOutput';
import { examples } from './createRegistrationAction.examples';
import { waitForEntity } from './waitForEntity';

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

/** Creates the `clusterRegistration:create` action. */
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
        ...commonOutput,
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
      const done = await response.catch(withoutStack);
      reportResponse(ctx, done);
      ctx.output('resourceRef', formatResourceRef(done.ref));

      // A person is about to click the link to the entity. CI is not.
      if (!ctx.isDryRun && auth.isPrincipal(credentials, 'user')) {
        await waitForEntity(catalog, done.entityRef, credentials);
      }
    },
  });
}
