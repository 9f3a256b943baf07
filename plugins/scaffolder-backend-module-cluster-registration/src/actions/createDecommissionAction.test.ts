import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import { parseResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { parse } from 'yaml';
import { createDecommissionAction } from './createDecommissionAction';
import { examples } from './createDecommissionAction.examples';

it.each(examples)('$description', async ({ example }) => {
  const [{ action: id, input }] = parse(example).steps;
  const ref = parseResourceRef(input.resource);
  const decommission = jest.fn(async ({ mode }) => ({
    result: 'created',
    pullRequests: [],
    findings: [],
    steps: [{ state: 'done' }, { state: 'due' }],
    ref,
    mode,
    next: 'Merge it.',
  }));
  const action = createDecommissionAction({
    clusterRegistration: { decommission },
  });
  const ctx = { ...createMockActionContext({ input }), isDryRun: true };
  await action.handler(ctx);

  expect([id, input.confirm]).toEqual([action.id, ref.name]);
  expect(decommission).toHaveBeenCalledWith(
    { ...input, dryRun: true },
    expect.anything(),
  );
  expect(Object.fromEntries(ctx.output.mock.calls)).toMatchObject({
    resourceRef: input.resource,
    mode: input.mode,
    finished: false,
  });
});
