import type { AuthService } from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type PlanResponse,
  type RequestResponse,
  createRequestSchema,
  describeImpact,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { z } from 'zod/v3';
import { reportResponse, resourceOutput } from './actionOutput';
import { callBackend } from './callBackend';
import { dryRun } from './dryRun';
import { examples } from './createRegistrationAction.examples';
import { waitForEntity } from './waitForEntity';

const output = resourceOutput.extend({
  applications: z
    .array(z.string())
    .optional()
    .describe('What Argo CD will do once it is merged, in words'),
});

const RESULTS: Partial<
  Record<PlanResponse['action'], RequestResponse['result']>
> = { create: 'created', update: 'updated' };

/** Says what a real run would do. */
async function simulate(
  plan: PlanResponse,
  workspace: string,
): Promise<RequestResponse> {
  const { action, entityRef, file, findings, impact, pullRequest, ref } = plan;
  await dryRun(findings, [file], workspace);
  return {
    result: RESULTS[action] ?? 'unchanged',
    pullRequests: pullRequest
      ? [{ url: pullRequest.url, entityRefs: [entityRef] }]
      : [],
    entityRef,
    findings,
    impact,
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
    schema: { input: () => createRequestSchema, output: () => output },
    async handler(ctx) {
      const done = await callBackend(ctx, call =>
        ctx.isDryRun
          ? clusterRegistration
              .planRequest(ctx.input, call)
              .then(plan => simulate(plan, ctx.workspacePath))
          : clusterRegistration.submitRequest(ctx.input, call),
      );
      reportResponse(ctx, done);
      ctx.output('resourceRef', formatResourceRef(done.ref));
      const applications = describeImpact([done]).map(({ text }) => text);
      applications.forEach(line => ctx.logger.info(line));
      ctx.output('applications', done.impact && applications);

      const credentials = await ctx.getInitiatorCredentials();
      // A person is about to click the link to the entity. CI is not.
      if (!ctx.isDryRun && auth.isPrincipal(credentials, 'user')) {
        await waitForEntity(catalog, done.entityRef, credentials);
      }
    },
  });
}
