import { mockServices } from '@backstage/backend-test-utils';
import { FleetEntityProvider } from './FleetEntityProvider';
import { toEntity } from './toEntity';

const item = (name, rest = {}) => ({
  ref: {
    target: 'fleet',
    profile: 'cluster-registration',
    namespace: 'team',
    name,
  },
  entityRef: `resource:default/${name}`,
  entityType: 'kubernetes-cluster',
  owner: 'group:default/payments',
  ...rest,
});

async function setUp() {
  const listFleet = jest.fn();
  const applyMutation = jest.fn();
  const events = { subscribe: jest.fn() };
  const scheduler = { scheduleTask: jest.fn() };
  await new FleetEntityProvider({
    auth: mockServices.auth(),
    clusterRegistration: { listFleet },
    events,
    logger: mockServices.logger.mock(),
    scheduler,
  }).connect({ applyMutation });

  const names = entities => entities.map(({ entity }) => entity.metadata.name);
  /** What the catalog is told, when the fleet gives this answer. */
  async function sync(
    answer,
    trigger = events.subscribe.mock.calls[0][0].onEvent,
  ) {
    applyMutation.mockClear();
    listFleet.mockImplementation(async () =>
      answer instanceof Error ? Promise.reject(answer) : answer,
    );
    await trigger();
    const [[mutation] = []] = applyMutation.mock.calls;
    return (
      mutation &&
      (mutation.type === 'full'
        ? { full: names(mutation.entities) }
        : { added: names(mutation.added), removed: names(mutation.removed) })
    );
  }
  return {
    sync,
    applyMutation,
    scheduled: scheduler.scheduleTask.mock.calls[0][0].fn,
  };
}

const fleet = (...items) => ({ items, complete: true });

it('sends everything once, then only what changed, and everything again after a while', async () => {
  const { sync, scheduled } = await setUp();
  expect(await sync(fleet(item('a'), item('b'), item('c')))).toEqual({
    full: ['a', 'b', 'c'],
  });
  expect(await sync(fleet(item('a'), item('b'), item('c')))).toBeUndefined();
  expect(
    await sync(fleet(item('a'), item('b', { description: 'new' }), item('d'))),
  ).toEqual({ added: ['b', 'd'], removed: ['c'] });
  expect(await sync(fleet(item('a')), scheduled)).toEqual({
    added: [],
    removed: ['b', 'd'],
  });
  const now = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 11 * 60_000);
  expect(await sync(fleet(item('a')), scheduled)).toEqual({ full: ['a'] });
  now.mockRestore();
});

it('removes nothing after a failed or incomplete reading', async () => {
  const { sync, scheduled } = await setUp();
  await sync(fleet(item('a'), item('b')));
  expect(await sync(new Error('500'))).toBeUndefined();
  expect(await sync({ items: [item('c')], complete: false })).toEqual({
    added: ['c'],
    removed: [],
  });
  expect(await sync({ items: [], complete: false }, scheduled)).toBeUndefined();
});

it('sends everything after a mutation that failed', async () => {
  const { sync, applyMutation } = await setUp();
  await sync(fleet(item('a')));
  applyMutation.mockRejectedValueOnce(new Error('database'));
  await sync(fleet(item('b')));
  expect(await sync(fleet(item('b')))).toEqual({ full: ['b'] });
});

it('links an entity to its pull request, and to its file once it has one', () => {
  const pullRequest = { number: 1, url: 'https://git.example.org/pulls/1' };
  const file = {
    path: 'a.yaml',
    url: 'https://git.example.org/src/a.yaml',
    editUrl: 'https://git.example.org/edit/a.yaml',
  };
  expect(toEntity(item('a', { pullRequest }))).toMatchObject({
    kind: 'Resource',
    metadata: {
      annotations: {
        'cluster-registration/resource': 'fleet/cluster-registration/team/a',
        'backstage.io/source-location': `url:${pullRequest.url}`,
      },
    },
    spec: { type: 'kubernetes-cluster', owner: 'group:default/payments' },
  });
  expect(
    toEntity(item('a', { pullRequest, file })).metadata.annotations,
  ).toMatchObject({
    'backstage.io/source-location': `url:${file.url}`,
    'backstage.io/edit-url': file.editUrl,
  });
});
