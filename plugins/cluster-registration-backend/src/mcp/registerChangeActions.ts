import { InputError } from '@backstage/errors';
import {
  changeRequestSchema,
  hasErrors,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEmpty, truncate } from 'lodash';
import { z } from 'zod/v3';
import type { Caller } from '../auth/Caller';
import { ChangeFlow } from '../flows/change/ChangeFlow';
import { type Change, parseChange } from '../flows/change/parseChange';
import { type ActionContext, READ_ONLY } from './ActionContext';
import { explained } from './explained';
import { resolveResources } from './resolveResources';
import {
  RESOURCE_FORM,
  findings,
  pullRequest,
  result,
  reworded,
} from './schemas';
import { MAX_ITEMS, itemsSummary, summarizeItems } from './summarizeItems';

const MAX_DIFFS = 3;
const MAX_DIFF_LENGTH = 4000;

const input = reworded(changeRequestSchema.omit({ seen: true }), {
  resources: `Give either these or a filter. ${RESOURCE_FORM}`,
  filter: 'As in list. An empty one selects all that you may read',
  patch:
    'A JSON merge patch over the whole manifest, so it starts with spec or metadata. Components of any kind are switched beside these, as {"components":{"kyverno":true}}. null removes a field, and a list is replaced whole. To touch only some items of a keyed list, give an object by key in its place: {"machinePools":{"web":{"quantity":5},"old":null,"gpu":{"name":"gpu"}}} changes web, removes old and adds gpu',
  previewDigest:
    'From the answer of plan-change. Always give it to change, which then changes nothing that the preview did not show',
  confirm:
    'Accepts the destructive consequences, which findings of the code unconfirmed name. Set it only once the user has seen them and agreed',
  skipRefused:
    'Goes ahead without the resources that are refused, after a finding of the code some-refused',
}).describe('The change');

const planOutput = itemsSummary.extend({
  refused: z.boolean().describe('Whether change would refuse this input'),
  findings,
  diffs: z.array(z.object({ path: z.string(), diff: z.string() })),
  previewDigest: z.string().describe('Give this to change'),
});

const changeOutput = itemsSummary.extend({
  result,
  pullRequests: z.array(pullRequest),
  findings,
});

const EXAMPLES: { title: string; input: z.infer<typeof input> }[] = [
  {
    title: 'Switch a component on',
    input: {
      resources: ['checkout-prod'],
      patch: { components: { 'cicd.argoRollouts': true } },
    },
  },
  {
    title: 'Label a team’s clusters where possible, ten at a time',
    input: {
      filter: { owner: ['payments'], profile: ['cluster-registration'] },
      patch: { spec: { labels: { costCenter: 'payments' } } },
      skipRefused: true,
      waveSize: 10,
    },
  },
];

export function registerChangeActions({
  actions,
  services,
  runFlow,
  identify,
}: ActionContext): void {
  const flow = new ChangeFlow(services);
  async function parse(
    { resources = [], ...rest }: z.infer<typeof input>,
    caller: Caller,
  ): Promise<Change> {
    if (isEmpty(rest.patch) && rest.owner === undefined) {
      throw new InputError('Say what to change: give a patch or an owner.');
    }
    return parseChange({
      ...rest,
      resources: await resolveResources(resources, caller, services),
    });
  }

  actions.register({
    name: 'plan-change',
    title: 'Preview a change to clusters',
    ...explained(
      `Shows what change would do to merged Kubernetes clusters or other resources of the cluster portal, and writes nothing. It counts the selected resources by outcome, details up to ${MAX_ITEMS} with their consequences, and gives the first ${MAX_DIFFS} diffs. If refused is true, mend each finding of the severity error by its hint. Get the fields from describe.`,
      EXAMPLES,
    ),
    attributes: READ_ONLY,
    schema: { input: () => input, output: () => planOutput },
    async action({ input: asked, credentials }) {
      const caller = await identify(credentials);
      const change = await parse(asked, caller);
      const plan = await flow.preview(change, caller);
      return {
        output: {
          ...summarizeItems(plan.items),
          refused: hasErrors(plan.findings),
          findings: plan.findings,
          previewDigest: plan.previewDigest,
          diffs: plan.diffs.slice(0, MAX_DIFFS).map(({ path, diff }) => ({
            path,
            diff: truncate(diff, { length: MAX_DIFF_LENGTH }),
          })),
        },
      };
    },
  });

  actions.register({
    name: 'change',
    title: 'Change clusters',
    ...explained(
      'Opens a pull request, one for each target, that changes merged Kubernetes clusters or other resources of the cluster portal. Call plan-change with the same input first, and show the user the consequences: switching a component off can delete workloads. Then add the previewDigest of that answer to the input. Nothing changes until the pull request is merged, so give the user its URL. Calling it again finds the open pull request, and opens no second one.',
      EXAMPLES,
    ),
    // With waves, the same call goes further each time.
    attributes: { readOnly: false, destructive: true, idempotent: false },
    schema: { input: () => input, output: () => changeOutput },
    async action({ input: asked, credentials }) {
      const caller = await identify(credentials);
      const done = await runFlow(flow, await parse(asked, caller), caller);
      return {
        output: {
          ...done,
          ...summarizeItems(done.items),
          pullRequests: done.pullRequests.slice(0, MAX_ITEMS),
        },
      };
    },
  });
}
