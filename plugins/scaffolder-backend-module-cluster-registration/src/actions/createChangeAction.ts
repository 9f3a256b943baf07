import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type ChangePlan,
  type ChangeResponse,
  type Finding,
  changeRequestSchema,
  countOutcomes,
  describeImpact,
  formatChange,
  formatFinding,
  formatResourceRef,
  gather,
  isMergeBlocker,
  jsonObject,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { z } from 'zod/v3';
import { commonOutput, reportResponse } from './actionOutput';
import { callBackend } from './callBackend';
import { dryRun } from './dryRun';
import { examples } from './createChangeAction.examples';

const input = changeRequestSchema.extend({
  // The backend also takes one value in place of a list, and explains a wrong filter.
  filter: jsonObject()
    .optional()
    .describe('The fleet page’s filters, such as owner and label'),
});

const output = commonOutput.extend({
  outcomes: z
    .record(z.string())
    .describe(
      'For each selected resource: changed, later, proposed, already-so or refused',
    ),
  summary: z.string().describe('What happened, in words'),
});

/** Says what a real run would do. */
async function simulate(
  { items, findings }: ChangePlan,
  workspace: string,
): Promise<ChangeResponse> {
  await dryRun(findings, [], workspace);
  const opens = items.some(({ outcome }) => outcome === 'changed');
  return {
    result: opens ? 'created' : 'unchanged',
    pullRequests: [],
    items,
    findings,
  };
}

/** What changes and what that does, each said once. */
function notesOf({ items }: ChangeResponse): Finding[] {
  return gather(
    items,
    ({ outcome, findings, changes, consequences }): Finding[] => [
      ...(outcome === 'changed' ? changes : []).map(change => ({
        severity: 'info' as const,
        code: 'changed',
        path: '',
        message: formatChange(change),
      })),
      ...(outcome === 'changed' ? consequences : []).map(
        ({ severity, code, message, command }) => ({
          severity: severity === 'info' ? severity : ('warning' as const),
          code,
          path: '',
          message,
          hint: command,
        }),
      ),
      ...findings.filter(({ severity }) => severity === 'warning'),
    ],
  ).map(({ value, names }) => ({
    ...value,
    path: '',
    message: `${someNames(names)}: ${formatFinding({ ...value, hint: undefined })}`,
  }));
}

function summaryOf({ items, pullRequests }: ChangeResponse): string {
  const counts = items.length ? `${countOutcomes(items)}.` : '';
  const blockers = gather(items, ({ findings }) =>
    findings.filter(isMergeBlocker),
  );
  return [
    pullRequests.length
      ? `${counts} Nothing changes without the merge of ${pullRequests.map(({ url }) => url).join(' and ')}`
      : `No changes were proposed. ${counts}`.trim(),
    ...blockers.map(({ value }) => formatFinding(value)),
    ...(items.some(({ outcome }) => outcome === 'later')
      ? ['Make the same request again for the next wave.']
      : []),
  ].join('\n\n');
}

/** Creates the `clusterRegistration:change` action. */
export function createChangeAction(options: {
  clusterRegistration: ClusterRegistrationService;
}) {
  const { clusterRegistration } = options;
  return createTemplateAction({
    id: 'clusterRegistration:change',
    description:
      'Opens a pull request that changes one cluster or many, one for each target. Running it again finds that pull request, or opens the next wave.',
    examples,
    supportsDryRun: true,
    schema: { input: () => input, output: () => output },
    async handler(ctx) {
      const response = await callBackend(ctx, call =>
        ctx.isDryRun
          ? clusterRegistration
              .planChange(ctx.input, call)
              .then(plan => simulate(plan, ctx.workspacePath))
          : clusterRegistration.submitChange(ctx.input, call),
      );
      const { items, findings } = response;
      describeImpact(
        items.filter(({ outcome }) => outcome === 'changed'),
      ).forEach(({ text }) => ctx.logger.info(text));
      reportResponse(ctx, {
        ...response,
        findings: [...notesOf(response), ...findings],
      });
      ctx.output(
        'outcomes',
        Object.fromEntries(
          items.map(({ ref, outcome }) => [formatResourceRef(ref), outcome]),
        ),
      );
      ctx.output('summary', summaryOf(response));
    },
  });
}
