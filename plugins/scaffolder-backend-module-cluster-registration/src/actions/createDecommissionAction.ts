import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { commonOutput, reportResponse, withoutStack } from './actionOutput';
import { examples } from './createDecommissionAction.examples';

/** Creates the `clusterRegistration:decommission` action. */
export function createDecommissionAction(options: {
  clusterRegistration: ClusterRegistrationService;
}) {
  return createTemplateAction({
    id: 'clusterRegistration:decommission',
    description:
      'Opens the pull request of the next step in decommissioning a cluster. Run it again once that has reached the cluster.',
    examples,
    supportsDryRun: true,
    schema: {
      input: {
        resource: z =>
          z
            .string()
            .describe('The cluster as <target>/<profile>/<namespace>/<name>'),
        mode: z =>
          z
            .string()
            .optional()
            .describe(
              'keep or deregister; destroy for one that Rancher builds. Defaults to the one that is under way',
            ),
        confirm: z => z.string().describe('The cluster’s name, once more'),
        previewDigest: z =>
          z
            .string()
            .optional()
            .describe(
              'That of the mode in a plan. The step is refused if it, or its effects, are not those that the plan showed',
            ),
      },
      output: {
        ...commonOutput,
        resourceRef: z =>
          z
            .string()
            .describe('The cluster as <target>/<profile>/<namespace>/<name>'),
        mode: z => z.string().describe('The mode that was followed'),
        finished: z => z.boolean().describe('Whether no step is left'),
        next: z =>
          z.string().describe('Where it stands, and what happens next'),
      },
    },
    async handler(ctx) {
      const credentials = await ctx.getInitiatorCredentials();
      const response = await options.clusterRegistration
        .decommission(
          { ...ctx.input, dryRun: ctx.isDryRun },
          { credentials, signal: ctx.signal },
        )
        .catch(withoutStack);
      reportResponse(ctx, response);
      ctx.logger.info(response.next);
      ctx.output('resourceRef', formatResourceRef(response.ref));
      ctx.output('mode', response.mode);
      ctx.output(
        'finished',
        response.steps.every(({ state }) => state === 'done'),
      );
      ctx.output('next', response.next);
    },
  });
}
