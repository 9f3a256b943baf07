import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  draftRequest,
  hasErrors,
  parseFindingsLog,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { createRegistrationAction } from './createRegistrationAction';
import { examples } from './createRegistrationAction.examples';

// The real core decides. The backend around it is tested with real servers elsewhere.
function plan(request) {
  const draft = draftRequest(request, {
    profile: {
      ...registrationProfile,
      presets: [
        {
          id: 'web',
          title: 'Web',
          spec: { platform: { security: { kyverno: true } } },
        },
      ],
    },
    target: {
      id: 'fleet',
      pathTemplate: 'clusters/{name}.yaml',
      grants: [
        {
          owner: 'group:default/payments',
          namespaces: ['team-payments'],
          secrets: ['argocd/payments-*'],
        },
      ],
      privilegedLabels: [],
      reservedSecrets: [],
    },
  });
  return {
    ...draft,
    action: hasErrors(draft.findings) ? 'refuse' : 'create',
    entityRef: `resource:default/${request.name}`,
  };
}

const url = 'https://git.example.org/pulls/1';

function setUp(input, context = {}) {
  const clusterRegistration = {
    planRequest: async request => plan(request),
    submitRequest: jest.fn(async request => {
      const { ref, entityRef } = plan(request);
      return {
        result: 'created',
        pullRequests: [{ url, entityRefs: [entityRef] }],
        entityRef,
        ref,
        findings: [],
      };
    }),
  };
  const catalog = {
    getEntityByRef: jest
      .fn()
      .mockResolvedValueOnce(undefined)
      .mockResolvedValue({}),
  };
  const action = createRegistrationAction({
    auth: mockServices.auth(),
    catalog,
    clusterRegistration,
  });
  const ctx = { ...createMockActionContext({ input }), ...context };
  const run = async () => {
    await action.handler(ctx);
    return Object.fromEntries(ctx.output.mock.calls);
  };
  return { run, ctx, catalog, clusterRegistration };
}

it.each(
  examples.map(({ description, example }) => [
    description,
    parse(example).steps[0].input,
  ]),
)('dry-runs the example: %s', async (_, input) => {
  const { run, ctx, clusterRegistration } = setUp(input, { isDryRun: true });
  expect(await run()).toMatchObject({
    result: 'created',
    pullRequests: [],
    entityRef: `resource:default/${input.name}`,
  });
  const written = parse(
    readFileSync(
      join(ctx.workspacePath, `clusters/${input.name}.yaml`),
      'utf8',
    ),
  );
  expect(written.metadata).toMatchObject({
    name: input.name,
    namespace: 'team-payments',
  });
  expect(clusterRegistration.submitRequest).not.toHaveBeenCalled();
});

it('fails a dry run of a wrong request, naming the field', async () => {
  const { run } = setUp(
    { name: '../x', owner: 'payments' },
    { isDryRun: true },
  );
  await expect(run()).rejects.toThrow(
    'metadata.name: "../x" is not a valid name.',
  );
});

it('writes a refusal’s errors to the task’s log, with their codes', async () => {
  const taken = { severity: 'error', code: 'name-taken', message: 'Taken.' };
  const findings = [taken, { severity: 'info', code: 'not-checked' }];
  const logger = mockServices.logger.mock();
  const { run, clusterRegistration } = setUp({}, { logger });
  clusterRegistration.submitRequest.mockRejectedValue(
    Object.assign(new Error('Taken.'), { findings }),
  );
  await expect(run()).rejects.toMatchObject({ stack: 'Taken.' });
  expect(parseFindingsLog(logger.error.mock.calls[0][0])).toEqual([taken]);
});

it.each([
  ['a person, who waits for the entity', mockCredentials.user(), 2],
  ['a service, which does not', mockCredentials.service('ci'), 0],
])('submits in the name of %s', async (_, credentials, catalogCalls) => {
  const input = { name: 'edge-1', owner: 'payments' };
  const { run, catalog, clusterRegistration } = setUp(input, {
    getInitiatorCredentials: async () => credentials,
  });
  expect(await run()).toEqual({
    result: 'created',
    pullRequests: [{ url, entityRefs: ['resource:default/edge-1'] }],
    pullRequestUrl: url,
    warnings: [],
    entityRef: 'resource:default/edge-1',
    resourceRef: 'fleet/cluster-registration/team-payments/edge-1',
  });
  expect(clusterRegistration.submitRequest).toHaveBeenCalledWith(
    input,
    expect.objectContaining({ credentials }),
  );
  expect(catalog.getEntityByRef).toHaveBeenCalledTimes(catalogCalls);
});
