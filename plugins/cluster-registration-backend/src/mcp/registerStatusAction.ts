import {
  describeUnread,
  parseRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { z } from 'zod/v3';
import { resourceScope } from '../status/resource/resourceScope';
import { resourceView } from '../status/resource/resourceView';
import { type ActionContext, READ_ONLY } from './ActionContext';
import { explained } from './explained';
import { notFound, resolveResources } from './resolveResources';
import { RESOURCE_FORM, argoCd, prerequisites, pullRequest } from './schemas';

const input = z
  .object({ resource: z.string().describe(RESOURCE_FORM) })
  .strict();

const diagnosis = z.object({
  id: z.string(),
  summary: z.string(),
  certainty: z.enum(['certain', 'likely', 'possible']),
  fixer: z.enum(['owner', 'platform']).describe('The team that can mend it'),
  nextStep: z.string(),
  message: z.string().optional(),
});

const output = z.object({
  resource: z.string(),
  entityRef: z.string(),
  owner: z.string().optional(),
  description: z.string().optional(),
  phase: z.string(),
  label: z.string().describe('The phase as it is shown'),
  explanation: z.string().optional(),
  message: z.string().optional().describe('The controller’s own words'),
  diagnosis: diagnosis.optional().describe('Why it is blocked'),
  warnings: z.array(diagnosis).optional(),
  facts: z.record(z.unknown()),
  argoCd: argoCd.optional().describe('Absent where Argo CD is not read'),
  argoCdUnread: z
    .string()
    .optional()
    .describe('Why the components are not checked'),
  access: z
    .array(
      z.object({
        title: z.string(),
        type: z.enum(['address', 'command', 'link']),
        value: z.string(),
      }),
    )
    .optional()
    .describe('The ways into it. None holds a credential'),
  features: z
    .array(z.object({ group: z.string(), items: z.array(z.string()) }))
    .optional(),
  prerequisites,
  spec: z
    .record(z.unknown())
    .optional()
    .describe('As the cluster has it, with its defaults'),
  file: z.object({ path: z.string(), url: z.string() }).optional(),
  pullRequest: pullRequest.optional(),
  may: z.object({ change: z.boolean(), decommission: z.boolean() }),
  unreachable: z.array(z.enum(['git', 'kubernetes'])),
  staleSince: z.string().optional(),
});

export function registerStatusAction({
  actions,
  services,
  identify,
}: ActionContext): void {
  actions.register({
    name: 'status',
    title: 'Get a cluster’s status',
    ...explained<z.infer<typeof input>>(
      'Says how one Kubernetes cluster or other resource of the cluster portal is doing: its phase, its facts such as the address, its live spec, each component’s state and version in Argo CD, and if it is blocked, why and what to do. The phases are Proposed (a pull request waits for a person), Merged, Provisioning, and then Ready, Blocked or Decommissioning. Where argoCd is given, Ready means that the components are healthy too. With the label Exists it stays in Provisioning, as nothing tells whether it works. If unreachable names a source, the answer may be old.',
      [{ title: 'By name', input: { resource: 'checkout-prod' } }],
    ),
    attributes: READ_ONLY,
    schema: { input: () => input, output: () => output },
    async action({ input: asked, credentials }) {
      const caller = await identify(credentials);
      const [resource] = await resolveResources(
        [asked.resource],
        caller,
        services,
      );
      const view = resourceView(
        resourceScope(parseRef(resource), caller, services),
        services,
      );
      const { item, summary, details, live } = view;
      if (!item || !summary) {
        throw notFound(resource, view.unreachable);
      }
      const unread = view.evidence.argoCdUnread;
      return {
        output: {
          ...view,
          ...item,
          ...summary,
          resource,
          facts: Object.fromEntries(
            summary.facts.map(({ label, value }) => [label, value]),
          ),
          argoCdUnread: unread && describeUnread(unread),
          features: details?.features,
          prerequisites: details?.prerequisites.filter(
            ({ outlastsReady }) => outlastsReady || summary.phase !== 'Ready',
          ),
          spec: live?.spec,
        },
      };
    },
  });
}
