import {
  createRequestSchema,
  formatResourceRef,
  parseCreateRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues } from 'lodash';
import { z } from 'zod/v3';
import { CreateFlow } from '../flows/create/CreateFlow';
import { type ActionContext, READ_ONLY } from './ActionContext';
import { explained } from './explained';
import {
  applications,
  applicationsOf,
  findings,
  prerequisites,
  pullRequest,
  result,
  reworded,
} from './schemas';

const MAX_SUGGESTIONS = 20;

const input = reworded(
  createRequestSchema.extend({
    labels: z.record(z.string().nullable()).optional(),
    annotations: z.record(z.string().nullable()).optional(),
  }),
  {
    owner: 'A group among the grants of describe, such as payments',
    profile: 'The kind of resource, from describe. By default the first',
    target: 'The Git repository, from describe. By default the first',
    preset: 'The id of a starting point, from describe',
    spec: 'Nested fields, as describe lists them under spec. They are merged over the preset’s. Never put a secret here',
    labels:
      'The manifest’s metadata.labels, over the preset’s. A registered cluster’s own labels, such as env, go in spec.labels',
    annotations: 'The manifest’s metadata.annotations, over the preset’s',
  },
).describe('The request');

const planOutput = z.object({
  action: z
    .enum(['create', 'update', 'none', 'refuse'])
    .describe('What request would do about a pull request'),
  resource: z.string(),
  findings,
  file: z.object({ path: z.string(), content: z.string() }),
  prerequisites,
  applications,
  suggestions: z
    .record(z.array(z.object({ value: z.string(), note: z.string() })))
    .describe('Values to choose from, by field'),
  pullRequest: pullRequest.optional(),
});

const requestOutput = z.object({
  result,
  resource: z.string(),
  entityRef: z.string(),
  pullRequests: z.array(pullRequest).describe('Empty if it is merged already'),
  findings,
  applications,
});

const EXAMPLES: { title: string; input: z.infer<typeof input> }[] = [
  {
    title: 'A cluster with the defaults',
    input: {
      name: 'payments-dev',
      owner: 'payments',
      namespace: 'team-payments',
    },
  },
  {
    title: 'With a label and a component',
    input: {
      name: 'payments-test',
      owner: 'payments',
      namespace: 'team-payments',
      spec: {
        labels: { env: 'test' },
        platform: { storage: { openebs: true } },
      },
    },
  },
];

export function registerRequestActions({
  actions,
  services,
  runFlow,
  identify,
}: ActionContext): void {
  const flow = new CreateFlow(services);
  actions.register({
    name: 'plan',
    title: 'Preview a request for a cluster',
    ...explained(
      'Checks a request for a new Kubernetes cluster or other resource of the cluster portal, and writes nothing. It gives the file that request would commit, and findings. If action is refuse, mend each finding of the severity error by its hint, and plan again. Get the valid values from describe.',
      EXAMPLES,
    ),
    attributes: READ_ONLY,
    schema: { input: () => input, output: () => planOutput },
    async action({ input: asked, credentials }) {
      const caller = await identify(credentials);
      const plan = await flow.preview(parseCreateRequest(asked), caller);
      return {
        output: {
          ...plan,
          resource: formatResourceRef(plan.ref),
          applications: applicationsOf([plan]),
          prerequisites: plan.description?.prerequisites,
          suggestions: mapValues(plan.suggestions, values =>
            values.slice(0, MAX_SUGGESTIONS),
          ),
        },
      };
    },
  });

  actions.register({
    name: 'request',
    title: 'Request a cluster',
    ...explained(
      'Opens a pull request for a new Kubernetes cluster or other resource of the cluster portal. Call plan with the same input first. Nothing is made until the pull request is merged, so give the user its URL, and follow the resource with status. Calling it again for the same name opens no second one: it replaces the file in your own open pull request, so give the whole input each time. For a resource that is merged, use change.',
      EXAMPLES,
    ),
    attributes: { readOnly: false, destructive: false, idempotent: true },
    schema: { input: () => input, output: () => requestOutput },
    async action({ input: asked, credentials }) {
      const caller = await identify(credentials);
      const done = await runFlow(flow, parseCreateRequest(asked), caller);
      return {
        output: {
          ...done,
          resource: formatResourceRef(done.ref),
          applications: applicationsOf([done]),
        },
      };
    },
  });
}
