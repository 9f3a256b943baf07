import { mockServices } from '@backstage/backend-test-utils';
import { FleetDigest } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { createHash } from 'node:crypto';
import { FleetEntityProvider } from './FleetEntityProvider';
import { toEntity } from './toEntity';

function item(name, rest = {}) {
  const ref = {
    target: 'fleet',
    profile: 'cluster-registration',
    namespace: 'team',
    name,
  };
  const content = {
    ref,
    entityRef: `resource:default/${name}`,
    entityType: 'kubernetes-cluster',
    owner: 'group:default/payments',
    ...rest,
  };
  return {
    ...content,
    digest: createHash('md5').update(JSON.stringify(content)).digest('hex'),
  };
}

/** A provider on a catalog that holds these entities, and a backend that answers what the test says. */
async function setUp(...entities) {
  const catalog = new Map(
    entities.map(entity => [entity.metadata.name, entity]),
  );
  const applyMutation = jest.fn(async ({ added, removed }) => {
    removed.forEach(({ entityRef }) => catalog.delete(entityRef.split('/')[1]));
    added.forEach(({ entity }) => catalog.set(entity.metadata.name, entity));
  });
  const backend = { listFleet: jest.fn(), getFleetState: jest.fn() };
  const events = { subscribe: jest.fn() };
  const scheduler = { scheduleTask: jest.fn() };
  await new FleetEntityProvider({
    auth: mockServices.auth(),
    catalog: { streamEntities: () => [[...catalog.values()]] },
    clusterRegistration: backend,
    events,
    logger: mockServices.logger.mock(),
    scheduler,
  }).connect({ applyMutation });
  const [[{ onEvent, id }]] = events.subscribe.mock.calls;
  const [[{ fn: scheduled }]] = scheduler.scheduleTask.mock.calls;

  function answer(items, rest = {}) {
    const listing = {
      items,
      complete: true,
      unserved: [],
      replica: 'one',
      asOf: Date.now(),
      ...rest,
    };
    const digest = new FleetDigest();
    items.forEach(each => digest.set(each.entityRef, each.digest));
    backend.listFleet.mockResolvedValue(listing);
    backend.getFleetState.mockResolvedValue({
      digest: String(digest),
      asOf: listing.asOf,
    });
  }
  return {
    ...{ catalog, applyMutation, backend, answer, scheduled, id },
    names: () => [...catalog.keys()].sort().join(''),
    async check(items, rest?) {
      jest.advanceTimersByTime(10_000);
      answer(items, rest);
      await scheduled();
    },
    hear: (changed, removed = '') =>
      onEvent({
        eventPayload: {
          replica: 'one',
          delta: {
            changed,
            removed: [...removed].map(name => `resource:default/${name}`),
          },
        },
      }),
    hearOfMany: () => onEvent({ eventPayload: { replica: 'one' } }),
  };
}

const [a, b, c] = [...'abc'].map(name => item(name));

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('passes a delta on without listing the fleet, and sends nothing twice', async () => {
  const { check, hear, applyMutation, backend, names } = await setUp();
  await check([a, b]);
  applyMutation.mockClear();
  backend.listFleet.mockClear();

  await hear([c], 'a');
  // As a second backend replica would.
  await hear([c]);
  await check([b, c]);
  expect(names()).toBe('bc');
  expect(applyMutation.mock.calls).toEqual([
    [
      {
        type: 'delta',
        added: [{ entity: toEntity(c), locationKey: 'cluster-registration' }],
        removed: [
          { entityRef: a.entityRef, locationKey: 'cluster-registration' },
        ],
      },
    ],
  ]);
  expect(backend.listFleet).not.toHaveBeenCalled();
});

it('finds what lost events would have told, and sends only that', async () => {
  const { check, applyMutation, names } = await setUp();
  await check([a, b]);
  await check([a, c]);
  expect(names()).toBe('ac');
  expect(applyMutation.mock.lastCall[0].added).toHaveLength(1);
});

it('lists the fleet at once when a change is too large for an event', async () => {
  const { answer, hearOfMany, names } = await setUp();
  answer([a, b]);
  await hearOfMany();
  await jest.advanceTimersByTimeAsync(1);
  expect(names()).toBe('ab');
});

it('C3: keeps all three when the fleet answers 500, and only a complete reading removes one', async () => {
  const { check, backend, names } = await setUp();
  await check([a, b, c]);
  backend.listFleet.mockRejectedValueOnce(new Error('500'));
  await check([]);
  await check([], { complete: false });
  expect(names()).toBe('abc');
  await check([a, b]);
  expect(names()).toBe('ab');
});

it('C3: neither removes an entity nor strips its links when it restarts during an outage', async () => {
  const linked = item('a', {
    file: {
      url: 'https://git.example.org/a',
      editUrl: 'https://git.example.org/e',
    },
  });
  const foreign = { kind: 'Resource', metadata: { name: 'z' } };
  const { check, hear, answer, catalog, names, applyMutation } = await setUp(
    toEntity(linked),
    toEntity(b),
    foreign,
  );
  const seenLive = [
    item('a', { tentative: true }),
    item('c', { tentative: true }),
  ];
  answer(seenLive, { complete: false });
  await hear(seenLive);
  await check(seenLive, { complete: false });
  expect(names()).toBe('abcz');
  expect(catalog.get('a')).toEqual(toEntity(linked));

  await check([linked, c], { unserved: ['cluster-registration'] });
  await check([linked, c], { asOf: Date.now() - 3_600_000 });
  expect(names()).toBe('abcz');
  await check([linked, c]);
  expect(names()).toBe('acz');
  expect(applyMutation.mock.lastCall[0].removed).toHaveLength(1);
});

it('lets no lagging replica undo what another has told, until it has read its sources since', async () => {
  const { check, hear, names } = await setUp();
  await check([a]);
  const lagging = { replica: 'two', asOf: Date.now() };
  await hear([b], 'a');
  await check([a], lagging);
  expect(names()).toBe('b');
  await check([a], { replica: 'two' });
  expect(names()).toBe('a');
});

it('keeps what an event says while a listing is under way', async () => {
  const { check, hear, backend, names } = await setUp();
  await check([a]);
  backend.listFleet.mockImplementationOnce(async () => {
    await hear([c]);
    return {
      items: [a, b],
      complete: true,
      unserved: [],
      replica: 'one',
      asOf: Date.now(),
    };
  });
  await check([a, b]);
  expect(names()).toBe('abc');
});

it('makes up for a write that failed', async () => {
  const { check, hear, applyMutation, names } = await setUp();
  await check([a]);
  applyMutation.mockRejectedValueOnce(new Error('database'));
  await hear([b], 'a');
  await check([b]);
  expect(names()).toBe('b');
});

it('subscribes under an id of its own, so that every catalog replica hears every event', async () => {
  expect((await setUp()).id).not.toBe((await setUp()).id);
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
      links: [{ url: pullRequest.url, title: 'Pending in pull request #1' }],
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
