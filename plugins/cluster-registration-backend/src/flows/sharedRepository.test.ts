import { borrowSandbox, waitFor } from '@cluster-registration/sandbox';
import { as, startBackend } from '../__testUtils__/startBackend';
import { testHosts } from '../git/__testUtils__';

jest.setTimeout(120_000);

const pathOf = name => `clusters/team-payments/${name}.yaml`;
const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
const manifest = name => `apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ${name}
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
spec:
  autoProject: false
  annotations: { note: kept }
`;
const clusters = (...names) =>
  Object.fromEntries(names.map(name => [pathOf(name), manifest(name)]));
const PATIENCE = { timeoutMs: 20_000 };

let sandbox;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
});
afterAll(() => sandbox?.stop());

describe.each(testHosts)('on $name', ({ name: hostName, start }) => {
  let host;
  let repo;
  let first;
  let second;

  const replica = async () =>
    (
      await startBackend(sandbox, {
        integrations: host.integrations,
        target: { repository: repo.url },
      })
    ).ready();
  const request = (backend, name) =>
    backend.request({ name, namespace: 'team-payments' });
  const change = (backend, name, labels) =>
    backend.call('/changes', {
      resources: [refOf(name)],
      patch: { spec: { labels } },
      confirm: true,
    });
  const decommission = (backend, name, mode) =>
    backend.call('/decommissions', {
      resource: refOf(name),
      mode,
      confirm: name,
    });
  const numberOf = answer => {
    expect(answer).toMatchObject({ result: 'created' });
    return Number(answer.pullRequests[0].url.split('/').at(-1));
  };
  const pullOf = async number => (await repo.pullRequests())[number - 1];
  const stillOpen = async () =>
    (await repo.pullRequests()).filter(({ state }) => state === 'open');
  const refresh = (...backends) =>
    Promise.all(backends.map(backend => request(backend, 'idle')));
  const told = (number, words) =>
    waitFor(
      'the notice',
      async () => words.test((await pullOf(number)).body),
      PATIENCE,
    );
  /** Lets neither of the next two requests commit before both have planned. */
  function race(...requests) {
    let release;
    const both = new Promise(resolve => (release = resolve));
    let arrived = 0;
    const before = () => {
      if (++arrived === 2) release();
      return both;
    };
    host.failNext('commit', { before }, 2);
    return Promise.all(requests.map(each => each()));
  }

  beforeAll(async () => {
    host = await start();
    repo = await host.createRepository(clusters('a', 'b', 'c'));
    [first, second] = [await replica(), await replica()];
    await repo.merge(numberOf(await request(first, 'idle')));
  });
  afterEach(async () => {
    host.clearFaults();
    for (const { number } of await stillOpen()) await repo.close(number);
  });
  afterAll(async () => {
    await Promise.all([first?.stop(), second?.stop()]);
    await host?.stop();
  });

  it('lets one of two changes to a field win, and both if the fields differ', async () => {
    const answers = await race(
      () => change(first, 'a', { env: 'red' }),
      () => change(second, 'a', { env: 'blue' }),
    );
    const [won] = answers.filter(({ result }) => result);
    expect(answers.filter(each => each !== won)).toMatchObject([
      { code: 409, message: expect.stringContaining(won.pullRequests[0].url) },
    ]);
    expect(await stillOpen()).toMatchObject([{ number: numberOf(won) }]);

    (
      await race(
        () => change(first, 'b', { env: 'red' }),
        () => change(second, 'b', { site: 'east' }),
      )
    ).forEach(numberOf);
  });

  it('lets one of keep and deregister win', async () => {
    const answers = await race(
      () => decommission(first, 'a', 'keep'),
      () => decommission(second, 'a', 'deregister'),
    );
    const [won] = answers.filter(({ result }) => result);
    expect(answers.filter(each => each !== won)).toMatchObject([
      { message: expect.stringContaining('decommissions it in another way') },
    ]);
    expect(await stillOpen()).toMatchObject([{ number: numberOf(won) }]);
  });

  it('says once that a merge would break the file, and takes that back', async () => {
    const number = numberOf(await change(first, 'c', { env: 'red' }));
    const { body, branch } = await pullOf(number);
    // The same key, far enough from ours for Git to keep both.
    const isOursFirst = /spec:\n {2}labels:/.test(
      await repo.readFile(pathOf('c'), branch),
    );
    const labels = '  labels: { site: east }\n';
    await repo.commit({
      files: {
        [pathOf('c')]: isOursFirst
          ? manifest('c') + labels
          : manifest('c').replace('spec:\n', `$&${labels}`),
      },
    });
    await refresh(first, second);
    await told(number, /Do not merge.*cannot be read/s);
    for (const backend of [first, second]) {
      await waitFor(
        'the card',
        async () =>
          JSON.stringify(
            await backend.get(`/resources/${refOf('c')}`),
          ).includes('pull-request-unsafe'),
        PATIENCE,
      );
    }
    expect((await pullOf(number)).body.match(/Do not merge/g)).toHaveLength(1);

    await repo.commit({ files: clusters('c') });
    await refresh(first, second);
    await told(number, /^(?!.*Do not merge)/s);
    expect((await pullOf(number)).body).toBe(body);
  });

  it('closes a pull request that would bring a dropped commit back, and opens a clean one when asked again', async () => {
    const before = await repo.commit({ files: { 'README.md': 'Before' } });
    await repo.commit({ files: clusters('dropped') });
    const number = numberOf(await request(first, 'after'));
    await repo.forcePush('main', before);
    await refresh(first);
    await waitFor(
      'the pull request to close',
      async () => (await pullOf(number)).state === 'closed',
      PATIENCE,
    );
    expect((await pullOf(number)).body).toContain('force-push');

    await repo.merge(numberOf(await request(second, 'after')));
    expect(await repo.readFile(pathOf('after'))).toContain('name: after');
    expect(await repo.readFile(pathOf('dropped'))).toBeUndefined();
  });

  it('keeps a pending name after the history is squashed, and replaces its pull request when asked again', async () => {
    const number = numberOf(await request(first, 'pending'));
    await repo.squashHistory();
    const restarted = await replica();
    try {
      expect(
        await restarted.request(
          { name: 'pending', namespace: 'team-platform', owner: 'platform' },
          as.service('platform-ci'),
        ),
      ).toMatchObject({ code: 409 });
      await told(number, /force-push/);
      const next = numberOf(await request(restarted, 'pending'));
      expect(await stillOpen()).toMatchObject([{ number: next }]);
      await repo.merge(next);
    } finally {
      await restarted.stop();
    }
  });

  it('works around branches called change and clusterbook, and finds its pull requests when those are gone', async () => {
    for (const branch of await repo.branches()) {
      if (/^(change|clusterbook)\//.test(branch))
        await repo.deleteBranch(branch);
    }
    const inTheWay = ['change', 'clusterbook'];
    for (const newBranch of inTheWay) {
      await repo.commit({ newBranch, files: { 'README.md': hostName } });
    }
    const ask = async backend => [
      await request(backend, 'around'),
      await change(backend, 'c', { env: 'green' }),
    ];
    const answers = await ask(first);
    answers.forEach(numberOf);

    for (const branch of inTheWay) await repo.deleteBranch(branch);
    expect(await ask(second)).toMatchObject(
      answers.map(({ pullRequests }) => ({
        result: 'unchanged',
        pullRequests,
      })),
    );
  });

  it('refuses only the one name while a pull request from a branch like ours cannot be read', async () => {
    const head = await repo.commit({
      newBranch: 'clusterbook/notes',
      files: clusters('notes'),
    });
    await repo.openPullRequest('clusterbook/notes');
    host.failNext(new RegExp(`compare.*${head}`), { status: 403 }, 100);
    numberOf(await request(first, 'other'));
    expect(await request(first, 'notes')).toMatchObject({ code: 503 });
    expect(await first.get('/fleet')).toMatchObject({ complete: false });
  });
});
