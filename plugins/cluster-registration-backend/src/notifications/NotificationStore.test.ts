import { TestDatabases, mockServices } from '@backstage/backend-test-utils';
import { startPostgres } from '@cluster-registration/sandbox';
import { range, sortBy } from 'lodash';
import { join } from 'node:path';
import { fakeFleet } from './__testUtils__/fakeFleet';
import { deliver } from './deliver';
import { NotificationStore } from './NotificationStore';
import { Notifier } from './Notifier';

jest.setTimeout(60_000);

// Its presence is read now, and its value at the first test.
const POSTGRES = 'BACKSTAGE_TEST_DATABASE_POSTGRES17_CONNECTION_STRING';
process.env[POSTGRES] = 'not started';
const databases = TestDatabases.create({
  ids: ['SQLITE_3', 'POSTGRES_17'],
  disableDocker: true,
});

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
  process.env[POSTGRES] = postgres.url;
}, 240_000);
afterAll(() => postgres?.stop());

const RESOURCE = 'fleet/cluster-registration/team/a';
const ready = () => ({ state: 'ready', at: Date.now(), diagnoses: [] });
const MINUTE = 60_000;

describe.each(databases.eachSupportedId())('on %s', id => {
  let knex;
  let store: NotificationStore;
  const send = jest.fn();
  const logger = mockServices.logger.mock();
  const open = () => NotificationStore.create(mockServices.database({ knex }));
  const round = () => deliver(store.outbox, { send }, logger);
  const travel = ms => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);
  const payloads = () => send.mock.calls.map(([{ payload }]) => payload);
  const titles = () => payloads().map(({ title }) => title);
  const write = (revision, title) =>
    store.write(
      RESOURCE,
      revision,
      { told: ready() },
      { message: { payload: { title } }, dueAt: Date.now() },
    );

  beforeEach(async () => {
    knex = await databases.init(id);
    store = await open();
    send.mockReset().mockResolvedValue(undefined);
    logger.warn.mockClear();
    travel(0);
  });
  afterEach(() => jest.spyOn(Date, 'now').mockRestore());

  it('lets one of several replicas record a change, and one send it', async () => {
    for (const revision of [0, 2]) {
      travel(1_000);
      const wins = await Promise.all(
        [1, 2, 3].map(() => write(revision, `${revision}`)),
      );
      expect(wins.filter(Boolean)).toHaveLength(1);
      await Promise.all([round(), round(), round()]);
    }
    expect(titles()).toEqual(['0', '2']);
    expect(payloads()[0].scope).not.toBe(payloads()[1].scope);
  });

  it('tries a failed send again after a pause, and takes over from a replica that died', async () => {
    await write(0, 'a');
    send.mockRejectedValueOnce(new Error('Request failed with status 503'));
    await round();
    await round();
    expect([send.mock.calls.length, logger.warn.mock.calls.length]).toEqual([
      1, 1,
    ]);

    travel(MINUTE);
    const [batch] = await store.outbox.dueBatches();
    await store.outbox.take(batch, batch.openedAt, Date.now() + MINUTE);
    await round();
    expect(send).toHaveBeenCalledTimes(1);
    travel(MINUTE + 1);
    await round();
    travel(60 * MINUTE);
    await round();
    expect(send).toHaveBeenCalledTimes(2);
    expect(send.mock.calls[1]).toEqual(send.mock.calls[0]);
  });

  it('keeps a message that is recorded while an older one is being sent', async () => {
    await write(0, 'old');
    send.mockImplementationOnce(async () => {
      const stored = (await store.read([RESOURCE])).get(RESOURCE);
      expect(stored.unsent).toBe(false);
      await write(stored.revision, 'new');
    });
    await round();
    await round();
    expect(titles()).toEqual(['old', 'new']);
  });

  it('is quiet in a portal without the notifications plugin, and gives up after a day', async () => {
    await write(0, 'a');
    send.mockRejectedValue(
      new Error(
        'Failed to send notifications: Error: Request failed with status 404',
      ),
    );
    for (const hours of [0, 25, 25]) {
      travel(hours * 60 * MINUTE);
      await round();
    }
    expect(send).toHaveBeenCalledTimes(2);
    expect(logger.warn).not.toHaveBeenCalled();
  });

  it('takes a fleet in once, and forgets what is long gone', async () => {
    const source = 'fleet/cluster-registration';
    const told = ready();
    for (const each of [told, { ...told, state: 'blocked' }]) {
      await store.addAll([
        { resource: RESOURCE, told: each },
        { resource: 'other/profile/team/b', told },
      ]);
      await store.markBaseline(source);
    }
    expect([
      await store.hasBaseline(source),
      await store.hasBaseline('other'),
    ]).toEqual([true, false]);
    expect((await store.read([RESOURCE])).get(RESOURCE).told).toEqual(told);
    expect(await store.resourcesOf(source)).toEqual([RESOURCE]);

    await store.write(RESOURCE, 1, { told: { ...told, state: 'gone' } });
    expect(await store.resourcesOf(source)).toEqual([]);
    await store.forgetGone(told.at + 1);
    expect([
      ...(await store.read([RESOURCE, 'other/profile/team/b'])).keys(),
    ]).toEqual(['other/profile/team/b']);
  });

  describe('with a fleet of two teams on two replicas', () => {
    const STALLED = { id: 'not-synced', summary: 'It is not synced.' };
    const broken = (...components) => ({
      id: 'component-failed',
      cause: `component-failed/${components}`,
      summary: `${components[0]} failed.`,
      components,
    });
    let fleet;
    let replicas;
    const start = () =>
      (replicas = [1, 2].map(() => new Notifier(fleet.services, store)));
    /** Both replicas work, at once and then again after so long. */
    async function pass(ms) {
      await Promise.all(replicas.map(replica => replica.review()));
      await Promise.all([round(), round()]);
      travel(ms);
      await Promise.all([round(), round()]);
    }
    /** As Backstage keeps them: one for each scope. */
    const inbox = () => [
      ...new Map(payloads().map(each => [each.scope, each])).values(),
    ];

    it('tells each team once of one cause on 2,000 clusters, and once of its end', async () => {
      fleet = fakeFleet(2_000);
      start();
      await pass(MINUTE);
      fleet.block(0, 1_000, STALLED);
      await pass(3_000);
      fleet.block(1_000, 1_900, STALLED);
      await pass(5_000);
      expect(titles()).toEqual(Array(2).fill('950 clusters are blocked'));

      for (let from = 1_900; from < 2_000; from += 10) {
        fleet.block(from, from + 10, STALLED);
        await pass(MINUTE);
      }
      await pass(10 * MINUTE);
      expect(send.mock.calls.length).toBeLessThanOrEqual(2 * 4);
      const blocked = team => ({
        title: '1,000 clusters are blocked',
        description: expect.stringMatching(
          /^(edge-\d+, ){4}edge-\d+ and 995 more\. It is not synced\./,
        ),
        link: `/clusters?owner=group%3Adefault%2F${team}&diagnosis=not-synced`,
      });
      expect(sortBy(inbox(), 'link')).toMatchObject(['a', 'b'].map(blocked));

      send.mockClear();
      fleet.block(0, 2_000, undefined);
      await pass(MINUTE);
      expect(titles()).toEqual(Array(2).fill('1,000 clusters are ready'));
    });

    it('tells of each component once, also over a restart', async () => {
      fleet = fakeFleet(4);
      start();
      await pass(MINUTE);
      fleet.block(0, 3, broken('kyverno'));
      await pass(MINUTE);
      fleet.block(0, 1, broken('kyverno', 'tekton'));
      await pass(MINUTE);
      start();
      await pass(60 * MINUTE);
      expect(sortBy(payloads(), 'title')).toMatchObject([
        {
          title: '2 clusters are blocked',
          link: '/clusters?owner=group%3Adefault%2Fa&component=kyverno&health=broken',
        },
        {
          title: 'Cluster edge-0 is blocked',
          description: expect.stringContaining('tekton'),
          link: '/catalog/default/resource/edge-0',
        },
        { title: 'Cluster edge-1 is blocked' },
      ]);
    });

    it('tells of a component that breaks again while its cluster stays blocked', async () => {
      fleet = fakeFleet(4);
      start();
      await pass(MINUTE);
      fleet.block(0, 1, broken('kyverno', 'tekton'));
      await pass(MINUTE);
      fleet.block(0, 1, broken('kyverno'));
      await pass(MINUTE);
      fleet.block(0, 1, { ...broken('kyverno'), healthy: ['tekton'] });
      await pass(MINUTE);
      fleet.block(2, 3, broken('kyverno'));
      await pass(MINUTE);
      expect(titles()).toEqual([
        'Cluster edge-0 is blocked',
        '2 clusters are blocked',
      ]);

      travel(60 * MINUTE);
      fleet.block(0, 1, broken('kyverno', 'tekton'));
      await pass(MINUTE);
      expect(payloads().slice(2)).toMatchObject([
        { description: expect.stringContaining('tekton') },
      ]);
    });

    it('opens the released database, and tells each team once of what was broken all along', async () => {
      const directory = join(__dirname, '../../migrations');
      await knex.migrate.down({ directory });
      fleet = fakeFleet(40);
      const payload = { title: 'Unsent', scope: 'a' };
      await knex('notified_sources').insert({ source: 'fleet/cluster' });
      await knex('notified_resources').insert(
        range(40).map(index => ({
          resource: `fleet/cluster/team/edge-${index}`,
          revision: 3,
          told: JSON.stringify(
            index < 30
              ? ready()
              : { ...ready(), state: 'blocked', diagnoses: ['not-synced'] },
          ),
          message: index === 39 ? JSON.stringify({ payload }) : null,
          due_at: index === 39 ? 0 : null,
        })),
      );
      range(20).forEach(index =>
        fleet.block(index, index + 1, broken(`component-${index}`)),
      );
      fleet.block(30, 40, STALLED);

      store = await open();
      start();
      await pass(MINUTE);
      expect(titles()).toEqual([
        'Unsent',
        ...Array(2).fill('10 clusters are blocked'),
      ]);
      expect(payloads()[1].description).toMatch(/For example, edge-\d+: /);

      send.mockClear();
      fleet.block(30, 40, undefined);
      await pass(MINUTE);
      expect(titles()).toEqual(Array(2).fill('5 clusters are ready'));
    });
  });
});
