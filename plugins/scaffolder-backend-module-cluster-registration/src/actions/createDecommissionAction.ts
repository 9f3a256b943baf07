import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  decommissionRequestSchema,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { z } from 'zod/v3';
import { reportResponse, resourceOutput } from './actionOutput';
import { callBackend } from './callBackend';
import { examples } from './createDecommissionAction.examples';

// The task says whether it is a dry run.
const input = decommissionRequestSchema.omit({ dryRun: true });

const output = resourceOutput.extend({
  mode: z.string().describe('The mode that was followed'),
  finished: z.boolean().describe('Whether no step is left'),
  next: z.string().describe('Where it stands, and what happens next'),
});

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
    schema: { input: () => input, output: () => output },
    async handler(ctx) {
      const request = { ...ctx.input, dryRun: ctx.isDryRun };
      const response = await callBackend(ctx, call =>
        options.clusterRegistration.decommission(request, call),
      );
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
