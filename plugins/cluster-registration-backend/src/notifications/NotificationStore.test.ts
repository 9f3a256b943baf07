import { TestDatabases, mockServices } from '@backstage/backend-test-utils';
import { startPostgres } from '@cluster-registration/sandbox';
import { deliver } from './deliver';
import { NotificationStore } from './NotificationStore';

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
const message = title => ({ payload: { title } });

describe.each(databases.eachSupportedId())('on %s', id => {
  let store: NotificationStore;
  const send = jest.fn();
  const logger = mockServices.logger.mock();
  const round = () => deliver(store, { send }, logger);
  const travel = ms => jest.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);

  beforeEach(async () => {
    store = await NotificationStore.create(
      mockServices.database({ knex: await databases.init(id) }),
    );
    send.mockReset().mockResolvedValue(undefined);
    logger.warn.mockClear();
  });
  afterEach(() => jest.spyOn(Date, 'now').mockRestore());

  it('lets one of several replicas record a change, and one send it', async () => {
    const write = revision =>
      store.write(RESOURCE, revision, ready(), message(revision));
    for (const revision of [0, 1]) {
      const wins = await Promise.all([1, 2, 3].map(() => write(revision)));
      expect(wins.filter(Boolean)).toHaveLength(1);
      await Promise.all([round(), round(), round()]);
    }
    expect(send.mock.calls).toEqual([[message(0)], [message(1)]]);
  });

  it('tries a failed send again after a pause, and takes over from a replica that died', async () => {
    await store.write(RESOURCE, 0, ready(), message('a'));
    send.mockRejectedValueOnce(new Error('Request failed with status 503'));
    await round();
    await round();
    expect([send.mock.calls.length, logger.warn.mock.calls.length]).toEqual([
      1, 1,
    ]);

    travel(60_000);
    const [pending] = await store.dueMessages(1);
    await store.claim(pending, Date.now() + 60_000);
    await round();
    expect(send).toHaveBeenCalledTimes(1);
    travel(61_000);
    await round();
    travel(3_600_000);
    await round();
    expect(send).toHaveBeenCalledTimes(2);
  });

  it('keeps a message that is recorded while an older one is being sent', async () => {
    await store.write(RESOURCE, 0, ready(), message('old'));
    send.mockImplementationOnce(() =>
      store.write(RESOURCE, 1, ready(), message('new')),
    );
    await round();
    await round();
    expect(send.mock.calls).toEqual([[message('old')], [message('new')]]);
  });

  it('is quiet in a portal without the notifications plugin, and gives up after a day', async () => {
    await store.write(RESOURCE, 0, ready(), message('a'));
    send.mockRejectedValue(
      new Error(
        'Failed to send notifications: Error: Request failed with status 404',
      ),
    );
    for (const hours of [0, 25, 25]) {
      travel(hours * 3_600_000);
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

    await store.write(RESOURCE, 1, { ...told, state: 'gone' }, undefined);
    expect(await store.resourcesOf(source)).toEqual([]);
    await store.forgetGone(told.at + 1);
    expect([
      ...(await store.read([RESOURCE, 'other/profile/team/b'])).keys(),
    ]).toEqual(['other/profile/team/b']);
  });
});
