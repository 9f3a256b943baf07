import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type ImportPlan,
  type ImportRequest,
  type ImportResponse,
  findingsOfImport,
  formatErrors,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { examples } from './createImportAction.examples';
import { commonOutput, reportResponse, withoutStack } from './actionOutput';

/** Puts the registrations where the template editor shows them. */
async function rehearse(
  { items }: ImportPlan,
  workspace: string,
): Promise<ImportResponse> {
  const findings = findingsOfImport(items);
  if (hasErrors(findings)) {
    throw new InputError(formatErrors(findings));
  }
  for (const file of items.flatMap(item => item.file ?? [])) {
    const path = resolveSafeChildPath(workspace, file.path);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, file.content);
  }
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
    schema: {
      input: {
        names: z =>
          z.array(z.string()).describe('The ClusterbookClusters’ names'),
        owner: z => z.string().describe('The group that will own them'),
        namespace: z =>
          z
            .string()
            .optional()
            .describe(
              'Where the registrations go. Needed if the owner has several',
            ),
        target: z =>
          z
            .string()
            .optional()
            .describe('The id of a configured target. Defaults to the first'),
        accept: z =>
          z
            .array(z.string())
            .optional()
            .describe(
              'The differences to go ahead with, each as <name>:<path>',
            ),
        secrets: z =>
          z
            .array(z.record(z.unknown()))
            .optional()
            .describe(
              'The name, namespace, labels and annotations of their Argo CD Secrets. Never their data',
            ),
        previewDigest: z =>
          z
            .string()
            .optional()
            .describe(
              'That of a plan. A step or a file that the plan did not show is refused',
            ),
      },
      output: {
        ...commonOutput,
        steps: z =>
          z
            .array(
              z.object({
                name: z.string(),
                step: z.string(),
                turn: z.string(),
                text: z.string(),
              }),
            )
            .describe('Where each cluster’s hand-over stands'),
      },
    },
    async handler(ctx) {
      const request = ctx.input as ImportRequest;
      const call = {
        credentials: await ctx.getInitiatorCredentials(),
        signal: ctx.signal,
      };
      const response = ctx.isDryRun
        ? clusterRegistration
            .planImport(request, call)
            .then(plan => rehearse(plan, ctx.workspacePath))
        : clusterRegistration.submitImport(request, call);
      const { items, ...outcome } = await response.catch(withoutStack);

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
