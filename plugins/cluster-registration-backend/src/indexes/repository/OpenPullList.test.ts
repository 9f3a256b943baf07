import { range } from 'lodash';
import { hostFor, testHosts } from '../../git/__testUtils__';
import { OpenPullList } from './OpenPullList';

// Opening this many on Gitea is slow, so there the list is a short one.
jest.mock('../../git/pullRequests', () => ({
  ...jest.requireActual('../../git/pullRequests'),
  LATEST_PULLS: 3,
}));
jest.setTimeout(90_000);

describe.each(testHosts)('on $name', ({ name, start }) => {
  let server;
  beforeAll(async () => {
    server = await start();
  });
  afterAll(() => server?.stop());

  it('follows many pull requests by their latest updates, and lists all when those are too many', async () => {
    const repo = await server.createRepository();
    const { pullRequests } = hostFor(repo.url, server.integrations);
    const listOpen = jest.spyOn(pullRequests, 'listOpen');
    const list = new OpenPullList(pullRequests, 'main');
    // Gitea counts in seconds.
    const later = () =>
      new Promise(resolve => setTimeout(resolve, name === 'Gitea' ? 1100 : 0));
    const open = async n => {
      await repo.commit({ newBranch: `b${n}`, files: { [n]: 'x' } });
      await repo.openPullRequest(`b${n}`);
    };
    async function read() {
      listOpen.mockClear();
      const numbers = (await list.read()).map(({ number }) => number);
      return { numbers, whole: listOpen.mock.calls.length > 0 };
    }

    for (const n of range(1, 6)) {
      await open(n);
    }
    await later();
    await open(6);
    await read();
    await read();
    await later();
    await repo.merge(1);
    expect(await read()).toEqual({ numbers: range(2, 7), whole: false });
    await later();
    await open(7);
    expect(await read()).toEqual({ numbers: range(2, 8), whole: false });

    await later();
    for (const n of [2, 3, 4]) {
      await repo.close(n);
    }
    await open(8);
    expect(await read()).toEqual({ numbers: range(5, 9), whole: true });
    list.expire();
    expect((await read()).whole).toBe(true);
  });
});
