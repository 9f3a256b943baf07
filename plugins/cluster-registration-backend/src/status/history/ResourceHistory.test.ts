import { BUILT_IN_PROFILES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import {
  type RunningHost,
  type TestRepository,
  hostFor,
  testHosts,
} from '../../git/__testUtils__';
import { withRequester } from '../../git/requesterTrailer';
import { nameKey } from '../../indexes/nameKey';
import { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import { ResourceHistory } from './ResourceHistory';

jest.setTimeout(60_000);

const [profile] = BUILT_IN_PROFILES;
const PATH = 'clusters/team/all.yaml';
const manifest = (name, labels) =>
  `apiVersion: cluster.stuttgart-things.com/v1alpha1\nkind: ClusterRegistration\nmetadata: { name: ${name}, namespace: team }\nspec: { labels: ${JSON.stringify(labels)} }\n`;
const file = (a, b = {}) => ({
  [PATH]: `${manifest('a', a)}---\n${manifest('b', b)}`,
});
const forGuest = withRequester('Change a', 'user:default/guest');

// What each host answers is in the contract test. This is the logic on top.
let server: RunningHost;
let repo: TestRepository;
let index: RepositoryIndex;
let resourceHistory: ResourceHistory;
beforeAll(async () => {
  server = await testHosts.find(({ name }) => name === 'GitLab').start();
});
afterAll(() => server?.stop());
beforeEach(async () => {
  server.clearFaults();
  repo = await server.createRepository();
  const target = {
    id: 'lab',
    branch: 'main',
    folder: 'clusters/',
    importFolders: ['clusters/'],
    pathTemplate: 'clusters/{namespace}/{name}.yaml',
    pullRequests: { branchPrefix: '' },
  };
  index = new RepositoryIndex(
    target,
    hostFor(repo.url, server.integrations),
    [profile],
    () => {},
  );
  resourceHistory = new ResourceHistory(index);
});

let branches = 0;
async function propose(...commits) {
  const newBranch = `branch-${++branches}`;
  for (const [at, [files, message]] of commits.entries()) {
    await repo.commit({
      files,
      message,
      newBranch,
      branch: at ? newBranch : 'main',
    });
  }
  return repo.openPullRequest(newBranch);
}
async function entry() {
  await index.refresh();
  return index.named(nameKey({ profile: profile.id, name: 'a' }))[0];
}
/** The first call only asks. With the history read, the answer takes no more than a turn. */
async function originOf(current) {
  expect(resourceHistory.originOf(current)).toBeUndefined();
  await yieldTurn();
  expect(resourceHistory.origins.has(current.merged.manifest)).toBe(true);
  return resourceHistory.originOf(current);
}
const history = async (of = profile) => resourceHistory.of(await entry(), of);

it('reaches back past versions that cannot be read', async () => {
  const told = async () =>
    (await history()).entries.map(({ action, fields }) => [
      action,
      fields.map(({ path }) => path),
    ]);
  await repo.commit({ files: file({ env: 'dev' }) });
  await repo.commit({ files: { [PATH]: '{' } });
  await repo.commit({ files: { [PATH]: `${file({ env: 'x' })[PATH]}\ta: b` } });
  expect(await told()).toEqual([['added', expect.anything()]]);

  await repo.commit({ files: file({ env: 'prod' }) });
  expect(await told()).toEqual([
    ['changed', ['spec.labels.env']],
    ['added', expect.anything()],
  ]);
});

it('tells who changed which fields of this resource alone', async () => {
  await repo.commit({ files: { [PATH]: manifest('b', {}) } });
  const added = await propose([file({ env: 'dev', tier: 'web' }), forGuest]);
  expect(await history()).toEqual({ entries: [], complete: true });
  await repo.merge(added);
  await repo.commit({
    files: file({ env: 'dev', tier: 'web' }, { env: 'other' }),
  });
  const id = await repo.commit({
    files: file({ env: 'prod', 'a.b/c': 'x' }, { env: 'third' }),
    message: 'Promote\n\nWhy',
  });

  expect(await history()).toMatchObject({
    complete: true,
    url: `${repo.url}/-/commits/main/${PATH}`,
    entries: [
      {
        action: 'changed',
        author: 'Test',
        requester: undefined,
        commit: { id, title: 'Promote', url: `${repo.url}/-/commit/${id}` },
        fields: [
          { path: 'spec.labels.env', from: 'dev', to: 'prod' },
          { path: 'spec.labels.tier', from: 'web', to: undefined },
          { path: 'spec.labels["a.b/c"]', from: undefined, to: 'x' },
        ],
      },
      {
        action: 'added',
        requester: 'user:default/guest',
        pullRequest: { number: added, openedBy: 'reviewer' },
        fields: [
          { path: 'spec.labels.env', to: 'dev' },
          { path: 'spec.labels.tier', to: 'web' },
        ],
      },
    ],
  });
});

it('finds the requester behind a squash, and believes none from a push or a fork', async () => {
  await repo.squash(await propose([file({ n: 'squashed' }), forGuest]));
  await repo.squash(
    await propose(
      [file({ n: 'first' }), forGuest],
      [file({ n: 'amended' }), 'By hand'],
    ),
  );
  await repo.commit({ files: file({ n: 'pushed' }), message: forGuest });
  await repo.merge(
    await repo.openFromFork('fork', file({ n: 'forked' }), forGuest),
  );
  const { entries } = await history();
  expect(
    entries.map(({ fields, requester }) => [fields[0].to, requester]),
  ).toEqual([
    ['forked', undefined],
    ['pushed', undefined],
    ['amended', undefined],
    ['squashed', 'user:default/guest'],
  ]);
});

it('follows a move, and stops at an earlier resource of the same name', async () => {
  await repo.commit({ files: file({ owner: 'earlier' }) });
  await repo.commit({ files: { [PATH]: null } });
  await repo.commit({ files: file({ owner: 'later' }) });
  await repo.commit({
    files: {
      [PATH]: null,
      'clusters/team/a.yaml': manifest('a', { owner: 'later' }),
    },
  });
  expect((await history()).entries).toMatchObject([
    { action: 'moved', movedFrom: PATH, fields: [] },
    { action: 'added', fields: [{ to: 'later' }] },
  ]);
});

it('shows no secret, and no endless value', async () => {
  await repo.commit({
    files: file({ key: 'hunter2', long: 'x'.repeat(5000) }),
  });
  const { entries } = await history({
    ...profile,
    fields: { 'spec.labels.key': { secret: true } },
  });
  expect(entries[0].fields.map(({ to }) => to)).toEqual([
    '(not shown)',
    `${'x'.repeat(1000)}…`,
  ]);
});

it('reads a bounded number of commits, once, and does not keep a failure', async () => {
  for (let n = 0; n < 35; n++) {
    await repo.merge(await propose([file({ n })]));
  }
  await entry();
  server.failNext('readFile', { status: 500 });
  await expect(history()).rejects.toThrow('(500)');
  const { entries, complete } = await history();
  expect([entries.length, complete]).toEqual([30, false]);

  await repo.commit({ files: { 'clusters/team/c.yaml': manifest('c', {}) } });
  const current = await entry();
  server.calls.length = 0;
  await resourceHistory.of(current, profile);
  expect(await originOf(current)).toBeUndefined();
  expect(server.calls).toEqual([]);
});

it('gives the timeline the pull request that added the resource', async () => {
  const number = await propose([file({ n: 1 })]);
  await repo.merge(number);
  await repo.commit({ files: file({ n: 2 }) });
  const current = await entry();
  const [, added] = (await history()).entries;
  const origin = await originOf(current);
  expect(origin).toEqual({
    pullRequest: { number, url: added.pullRequest.url },
    openedAt: added.pullRequest.openedAt,
    mergedAt: added.pullRequest.mergedAt,
  });
  expect(resourceHistory.originOf(current)).toBe(origin);
});
