import { range } from 'lodash';
import { hostFor, testHosts } from './__testUtils__';
import { listen } from './__testUtils__/listen';

jest.setTimeout(30_000);

const numbersOn = async host =>
  (await host.pullRequests.listOpen('main')).map(({ number }) => number);

// Opening this many on a real Gitea takes over a minute.
it.each(testHosts.filter(({ name }) => name !== 'Gitea'))(
  'skips no pull request on $name when the pages shift',
  async ({ start }) => {
    const server = await start();
    try {
      const repo = await server.createRepository();
      const host = hostFor(repo.url, server.integrations);
      const open = n => repo.openFromFork(`b${n}`, { [n]: 'x' });
      await Promise.all(range(100).map(open));
      expect(await numbersOn(host)).toEqual(range(1, 101));

      // The first page is as it was, and answers 304.
      await Promise.all(range(100, 103).map(open));
      server.failNext(/[?&]page=2/, { before: () => repo.close(1) });
      expect(await numbersOn(host)).toEqual(range(2, 104));
    } finally {
      await server.stop();
    }
  },
);

it('reads every page from a Gitea whose administrator lowered the page size', async () => {
  const side = { ref: 'main', sha: 'a', repo_id: 1 };
  const pulls = range(1, 8).map(number => ({
    number,
    state: 'open',
    head: side,
    base: side,
  }));
  const { url, close } = await listen((request, response) => {
    const page = Number(new URL(request.url, url).searchParams.get('page'));
    response
      .writeHead(200, { 'x-total-count': pulls.length })
      .end(JSON.stringify(pulls.slice(page * 3 - 3, page * 3)));
  });
  const host = hostFor(`${url}/a/b`, {
    gitea: [{ host: new URL(url).host, baseUrl: url }],
  });
  expect(await numbersOn(host).finally(close)).toEqual(range(1, 8));
});

it('keeps listing a GitLab merge request while it is locked for merging', async () => {
  const request = { iid: 1, state: 'opened', sha: 'a' };
  const { url, close } = await listen(({ url: path }, response) =>
    response.end(
      JSON.stringify(path.includes(`state=${request.state}`) ? [request] : []),
    ),
  );
  const host = hostFor(`${url}/a/b`, {
    gitlab: [{ host: new URL(url).host, apiBaseUrl: `${url}/api/v4` }],
  });
  const lists = [];
  for (request.state of ['opened', 'locked', 'locked', 'merged']) {
    lists.push(await numbersOn(host).catch(error => error));
  }
  await close();
  expect(lists).toEqual([[1], [1], [1], []]);
});
