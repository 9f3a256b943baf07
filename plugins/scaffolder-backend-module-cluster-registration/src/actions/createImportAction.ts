import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type ImportPlan,
  type ImportResponse,
  findingsOfImport,
  importRequestSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { z } from 'zod/v3';
import { examples } from './createImportAction.examples';
import { commonOutput, reportResponse } from './actionOutput';
import { callBackend } from './callBackend';
import { dryRun } from './dryRun';

const output = commonOutput.extend({
  steps: z
    .array(
      z.object({
        name: z.string(),
        step: z.string(),
        turn: z.string(),
        text: z.string(),
      }),
    )
    .describe('Where each cluster’s hand-over stands'),
});

/** Says what a real run would do. */
async function simulate(
  { items }: ImportPlan,
  workspace: string,
): Promise<ImportResponse> {
  const files = items.flatMap(item => item.file ?? []);
  await dryRun(findingsOfImport(items), files, workspace);
  const due = items.some(({ handOver }) => handOver?.turn === 'portal');
  return {
    result: due ? 'created' : 'unchanged',
    pullRequests: [],
    findings: [],
    items,
  };
}

/** Creates the `clusterRegistration:import` action. */
export function createImportAction({
  clusterRegistration,
}: {
  clusterRegistration: ClusterRegistrationService;
}) {
  return createTemplateAction({
    id: 'clusterRegistration:import',
    description:
      'Hands raw ClusterbookClusters over to registrations. Each run opens the pull request of the next safe step, if there is one.',
    examples,
    supportsDryRun: true,
    schema: { input: () => importRequestSchema, output: () => output },
    async handler(ctx) {
      const { items, ...outcome } = await callBackend(ctx, call =>
        ctx.isDryRun
          ? clusterRegistration
              .planImport(ctx.input, call)
              .then(plan => simulate(plan, ctx.workspacePath))
          : clusterRegistration.submitImport(ctx.input, call),
      );
      reportResponse(ctx, {
        ...outcome,
        findings: [...findingsOfImport(items), ...outcome.findings],
      });
      const steps = items.flatMap(({ name, handOver }) =>
        handOver ? { name, ...handOver } : [],
      );
      for (const { name, text, snippet } of steps) {
        ctx.logger.info(
          [`${name}: ${text}`, snippet].filter(Boolean).join('\n'),
        );
      }
      ctx.output('steps', steps);
    },
  });
}
