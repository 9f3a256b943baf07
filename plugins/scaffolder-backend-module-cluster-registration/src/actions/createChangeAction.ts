import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import {
  type ChangeRequest,
  type ChangeResponse,
  type Finding,
  countOutcomes,
  formatChange,
  formatErrors,
  formatFinding,
  formatResourceRef,
  gather,
  hasErrors,
  isMergeObstacle,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterRegistrationService } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { commonOutput, reportResponse, withoutStack } from './actionOutput';
import { examples } from './createChangeAction.examples';

/** Says what a real run would do. */
async function rehearse(
  service: ClusterRegistrationService,
  request: ChangeRequest,
  call: { credentials: BackstageCredentials; signal?: AbortSignal },
): Promise<ChangeResponse> {
  const { items, findings } = await service.planChange(request, call);
  if (hasErrors(findings)) {
    throw new InputError(formatErrors(findings));
  }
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
  const obstacles = gather(items, ({ findings }) =>
    findings.filter(isMergeObstacle),
  );
  return [
    pullRequests.length
      ? `${counts} Nothing changes without the merge of ${pullRequests.map(({ url }) => url).join(' and ')}`
      : `No changes were proposed. ${counts}`.trim(),
    ...obstacles.map(({ value }) => formatFinding(value)),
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
    schema: {
      input: {
        resources: z =>
          z
            .array(z.string())
            .optional()
            .describe(
              'Each as <target>/<profile>/<namespace>/<name>. Give these or a filter',
            ),
        filter: z =>
          z
            .record(z.unknown())
            .optional()
            .describe('The fleet page’s filters, such as owner and label'),
        except: z =>
          z
            .array(z.string())
            .optional()
            .describe('Names to leave out of the selection'),
        patch: z =>
          z
            .record(z.unknown())
            .optional()
            .describe(
              'A JSON merge patch over spec, metadata.labels and metadata.annotations. Null removes a field. An object in place of a keyed list patches its items, by key',
            ),
        owner: z => z.string().optional().describe('The group to hand them to'),
        seen: z =>
          z
            .record(z.unknown())
            .optional()
            .describe(
              'By resource, then by path: the values that may be replaced. Any other is refused',
            ),
        previewDigest: z =>
          z
            .string()
            .optional()
            .describe(
              'That of a preview. Nothing is changed that it did not show',
            ),
        confirm: z =>
          z
            .boolean()
            .optional()
            .describe('Accepts that workloads or machines are deleted'),
        skipRefused: z =>
          z
            .boolean()
            .optional()
            .describe('Goes ahead without the resources that are refused'),
        waveSize: z =>
          z
            .number()
            .optional()
            .describe(
              'Changes no more than so many, once the earlier ones are ready',
            ),
      },
      output: {
        ...commonOutput,
        outcomes: z =>
          z
            .record(z.string())
            .describe(
              'For each selected resource: changed, later, proposed, already-so or refused',
            ),
        summary: z => z.string().describe('What happened, in words'),
      },
    },
    async handler(ctx) {
      const request = ctx.input as ChangeRequest;
      const credentials = await ctx.getInitiatorCredentials();
      const call = { credentials, signal: ctx.signal };
      const response = await (
        ctx.isDryRun
          ? rehearse(clusterRegistration, request, call)
          : clusterRegistration.submitChange(request, call)
      ).catch(withoutStack);
      const { items, findings } = response;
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
