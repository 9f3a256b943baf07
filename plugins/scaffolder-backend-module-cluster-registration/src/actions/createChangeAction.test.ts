import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  applyMergePatch,
  draftChange,
  mergeBlockers,
  parseFleetFilter,
  planChange,
  planWave,
  registrationProfile as profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { parse } from 'yaml';
import { createChangeAction } from './createChangeAction';
import { examples } from './createChangeAction.examples';

const REF = 'fleet/cluster-registration/team-payments/payments-dev';
const url = 'https://git.example.org/pulls/1';
const owner = 'group:default/payments';
const metadata = { name: 'payments-dev', namespace: 'team-payments' };
const subject = {
  ref: { target: 'fleet', profile: profile.id, ...metadata },
  manifest: {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: { ...metadata, annotations: { 'backstage.io/owner': owner } },
    spec: { labels: { env: 'dev' }, platform: { network: { ciliumLb: true } } },
  },
  live: 'unknown',
  owners: [owner, 'group:default/billing'],
};

// The real core decides. The backend around it is tested with real servers elsewhere.
async function plan(request) {
  expect(parseFleetFilter(request.filter ?? {})).toHaveProperty('filter');
  const patch = request.owner
    ? applyMergePatch(request.patch ?? {}, {
        metadata: { annotations: { 'backstage.io/owner': request.owner } },
      })
    : request.patch;
  const draft = draftChange(subject, patch, {
    related: [
      {
        metadata: {
          name: 'default',
          labels: { 'cluster.stuttgart-things.com/environment': 'default' },
        },
        data: { network: { key: '10.31.103' } },
      },
    ],
    profile,
    target: {
      grants: [{ owner, namespaces: ['team-payments'], secrets: [] }],
      privilegedLabels: [],
      reservedSecrets: [],
    },
  });
  const context = { subject, patch, schema: profile.schema, proposals: [] };
  return planWave([planChange(draft, context)], request);
}

async function run(input, isDryRun, more = {}) {
  const submitChange = jest.fn(async request => ({
    ...(await plan(request)),
    result: 'created',
    pullRequests: [{ url, entityRefs: ['resource:default/payments-dev'] }],
    ...more,
  }));
  const ctx = { ...createMockActionContext({ input }), isDryRun };
  await createChangeAction({
    clusterRegistration: { planChange: plan, submitChange },
  }).handler(ctx);
  expect(submitChange).toHaveBeenCalledTimes(isDryRun ? 0 : 1);
  return Object.fromEntries(ctx.output.mock.calls);
}

const inputs = examples.map(({ example }) => parse(example).steps[0].input);

it.each(examples.map(({ description }, index) => [description, inputs[index]]))(
  'dry-runs the example: %s',
  async (_, input) => {
    expect(await run(input, true)).toMatchObject({
      result: 'created',
      pullRequests: [],
      outcomes: { [REF]: 'changed' },
    });
  },
);

it('refuses to delete workloads without confirmation', async () => {
  await expect(run({ ...inputs[1], confirm: false }, true)).rejects.toThrow(
    'Argo CD deletes its workloads from the cluster. Confirm this for payments-dev',
  );
});

it('passes on the pull request, and what the change does', async () => {
  expect(await run(inputs[1], false)).toMatchObject({
    result: 'created',
    pullRequestUrl: url,
    entityRef: 'resource:default/payments-dev',
    summary: expect.stringContaining(url),
    warnings: expect.arrayContaining([
      expect.stringMatching(
        /kubectl label secret cluster-payments-dev .* env-$/,
      ),
    ]),
  });
});

it('promises nothing of a pull request that cannot be merged', async () => {
  const findings = mergeBlockers(url, { merge: 'conflict', checks: 'failed' });
  const items = [{ ref: subject.ref, outcome: 'proposed', findings }];
  const { summary } = await run(inputs[1], false, { items });
  expect(summary).toMatch(/cannot be merged[^]*has failing checks/);
  expect(summary).not.toContain('takes effect');
});
