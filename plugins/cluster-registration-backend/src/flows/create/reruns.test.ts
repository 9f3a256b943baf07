import { borrowSandbox } from '@cluster-registration/sandbox';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { as, startBackend } from '../../__testUtils__/startBackend';
import { testHosts } from '../../git/__testUtils__';

jest.setTimeout(240_000);

const KUSTOMIZATION = 'clusters/kustomization.yaml';
const INDEX =
  '# Synced by Flux\nsortOptions: { order: fifo }\nresources:\n  - a.yaml\npatches: []\n';
const kyverno = { platform: { security: { kyverno: true } } };
const pathOf = name => `clusters/team-payments/${name}.yaml`;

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

  async function replica() {
    const backend = await startBackend(sandbox, {
      integrations: host.integrations,
      target: { repository: repo.url },
    });
    await backend.ready();
    return {
      ...backend,
      request: (name, spec = {}, headers = as.ci) =>
        backend.request({ name, namespace: 'team-payments', spec }, headers),
    };
  }
  const pullsFor = async name =>
    (await repo.pullRequests()).filter(
      ({ title }) => title === `Add cluster ${name}`,
    );
  const openFor = async name =>
    (await pullsFor(name)).filter(({ state }) => state === 'open');

  beforeAll(async () => {
    host = await start();
    repo = await host.createRepository({ [KUSTOMIZATION]: INDEX });
    first = await replica();
    second = await replica();
  });
  afterEach(async () => {
    host.clearFaults();
    // Each open pull request makes every later listing slower.
    for (const { number, state } of await repo.pullRequests()) {
      if (state === 'open') await repo.close(number);
    }
  });
  afterAll(async () => {
    await Promise.all([first?.stop(), second?.stop()]);
    await host?.stop();
  });

  it('opens one pull request with the file and its entry, leaves it, updates it, and knows it once merged', async () => {
    const created = await first.request('edge');
    const [{ branch, number }] = await pullsFor('edge');
    const commits = await repo.log(branch);
    expect(created).toMatchObject({
      code: 201,
      result: 'created',
      entityRef: 'resource:default/edge',
    });
    expect(await repo.readFile(KUSTOMIZATION, branch)).toBe(
      INDEX.replace('a.yaml\n', 'a.yaml\n  - team-payments/edge.yaml\n'),
    );

    expect(await second.request('edge')).toMatchObject({
      result: 'unchanged',
      pullRequests: created.pullRequests,
    });
    expect(await repo.log(branch)).toEqual(commits);

    expect(await second.request('edge', kyverno)).toMatchObject({
      result: 'updated',
      pullRequests: created.pullRequests,
    });
    expect((await repo.log(branch)).slice(1)).toEqual(commits);
    expect(await repo.readFile(pathOf('edge'), branch)).toContain(
      'kyverno: true',
    );
    expect(await pullsFor('edge')).toMatchObject([
      { body: expect.stringContaining('Kyverno') },
    ]);

    const stranger = await first.request('edge', {}, as.user('payments'));
    expect(stranger).toMatchObject({
      code: 409,
      message: expect.stringContaining(created.pullRequests[0].url),
    });

    await repo.merge(number);
    expect(await first.request('edge', kyverno)).toMatchObject({
      result: 'unchanged',
      pullRequests: [],
    });
    expect(await first.request('edge')).toMatchObject({
      code: 409,
      message: expect.stringContaining(pathOf('edge')),
    });
  });

  it('keeps a reviewer’s commits: beside the file by building on them, in it by refusing', async () => {
    await first.request('reviewed');
    const [{ branch }] = await pullsFor('reviewed');
    await repo.commit({ branch, files: { 'NOTES.md': 'mine' } });
    expect((await first.request('reviewed', kyverno)).result).toBe('updated');
    expect(await repo.readFile('NOTES.md', branch)).toBe('mine');

    const edited = `# Checked\n${await repo.readFile(pathOf('reviewed'), branch)}`;
    await repo.commit({ branch, files: { [pathOf('reviewed')]: edited } });
    expect((await first.request('reviewed')).code).toBe(409);
    expect(await repo.readFile(pathOf('reviewed'), branch)).toBe(edited);
  });

  it('refuses a name that a person’s own pull request proposes, under any path', async () => {
    const manifest =
      'apiVersion: cluster.stuttgart-things.com/v1alpha1\nkind: ClusterRegistration\nmetadata: { name: theirs, namespace: x }\nspec: {}\n';
    await repo.commit({
      newBranch: 'by-hand',
      files: { 'clusters/misc/all.yml': manifest },
    });
    await repo.openPullRequest('by-hand');
    const branches = await repo.branches();
    expect(await first.request('theirs')).toMatchObject({
      code: 409,
      message: expect.stringContaining('metadata.name'),
    });
    expect(await repo.branches()).toEqual(branches);
  });

  it('replaces a pull request that a merge has put in conflict, unless it holds a person’s work', async () => {
    for (const name of ['k1', 'k2', 'k3']) {
      await first.request(name);
    }
    await repo.commit({
      branch: (await pullsFor('k3'))[0].branch,
      files: { 'NOTES.md': 'mine' },
    });
    await repo.merge((await pullsFor('k1'))[0].number);

    expect((await second.request('k3')).result).toBe('unchanged');
    expect(await second.request('k2')).toMatchObject({
      result: 'created',
      findings: [{ message: expect.stringContaining('closed and replaced') }],
    });
    expect((await second.request('k2')).result).toBe('unchanged');
    await repo.merge((await openFor('k2'))[0].number);
    expect(await repo.readFile(KUSTOMIZATION)).toContain(
      'k1.yaml\n  - team-payments/k2.yaml',
    );
  });

  it('starts afresh after a pull request was closed', async () => {
    await first.request('again');
    await repo.close((await pullsFor('again'))[0].number);
    expect((await second.request('again')).result).toBe('created');
    const pulls = await pullsFor('again');
    expect(pulls.map(({ state }) => state)).toEqual(['closed', 'open']);
    expect(pulls[1].branch).not.toBe(pulls[0].branch);
  });

  it('looks up no more than two of a name’s earlier branches, and still opens one of two racing requests', async () => {
    for (let use = 0; use < 4; use++) {
      await first.request('reused');
      await repo.close((await openFor('reused'))[0].number);
    }
    host.calls.length = 0;
    expect((await first.request('reused')).result).toBe('created');
    const lookups = host.calls.filter(call =>
      /^GET .*(pulls|merge_requests).*reused/.test(call),
    );
    expect(lookups).toHaveLength(2);

    await repo.close((await openFor('reused'))[0].number);
    await Promise.all([first, second].map(each => each.request('reused')));
    expect(await openFor('reused')).toHaveLength(1);
    const closed = (await pullsFor('reused')).slice(0, 6);
    expect(new Set(closed.map(({ branch }) => branch)).size).toBe(6);
  });

  it.each([{ status: 403 }, { status: 500 }, 'drop'])(
    'writes nothing when reading the kustomization meets %j',
    async fault => {
      await first.request('edge', kyverno);
      const branches = await repo.branches();
      const changed = `${await repo.readFile(KUSTOMIZATION)}# changed\n`;
      host.failNext('readFile', fault, Infinity);
      await repo.commit({ files: { [KUSTOMIZATION]: changed } });
      const response = await first.request('unread');
      expect(response.code).toBe(503);
      expect(JSON.stringify(response)).not.toContain(host.token);
      expect(await repo.branches()).toEqual(branches);
    },
  );

  it('gives twenty racing requests over two backends exactly one pull request', async () => {
    const responses = await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        [first, second][index % 2].request('raced'),
      ),
    );
    expect(
      responses.map(({ result, message }) => result ?? message).sort(),
    ).toEqual(['created', ...Array(19).fill('unchanged')]);
    expect(
      new Set(responses.map(({ pullRequests }) => pullRequests[0].url)).size,
    ).toBe(1);
    expect(await openFor('raced')).toHaveLength(1);
  });

  it('lets one of two teams that race for a name have it', async () => {
    const [ours, theirs] = await Promise.all([
      first.request('wanted'),
      second.request('wanted', kyverno, as.user('payments')),
    ]);
    expect([ours.code, theirs.code].sort()).toEqual([201, 409]);
    expect(await openFor('wanted')).toHaveLength(1);
  });

  it('ends in one pull request when two backends finish one abandoned branch at once', async () => {
    host.failNext('openPullRequest', { status: 500 });
    expect((await first.request('abandoned')).code).toBe(503);
    const responses = await Promise.all([
      first.request('abandoned', kyverno),
      second.request('abandoned', kyverno),
    ]);
    const open = await openFor('abandoned');
    expect(open).toHaveLength(1);
    expect(responses[1].pullRequests).toEqual(responses[0].pullRequests);
    expect(await repo.readFile(pathOf('abandoned'), open[0].branch)).toContain(
      'kyverno',
    );
  });

  it('reports no success for a pull request that may be a duplicate, until it has looked', async () => {
    host.failNext('openPullRequest', { status: 500 });
    await first.request('doubtful');
    host.failNext('openPullRequest', {
      before: async () =>
        host.failNext('listPullRequests', { status: 500 }, Infinity),
    });
    expect(await first.request('doubtful')).toMatchObject({
      code: 503,
      message: expect.stringContaining(
        'may repeat or contradict an earlier pull request',
      ),
    });
    host.clearFaults();
    expect((await second.request('doubtful')).result).toBe('unchanged');
    expect(await openFor('doubtful')).toHaveLength(1);
  });

  it('reports success without looking only where a new branch is a lock', async () => {
    host.failNext('openPullRequest', {
      before: async () =>
        host.failNext('listPullRequests', { status: 500 }, Infinity),
    });
    expect((await first.request('unseen')).code).toBe(
      hostName === 'Gitea' ? 503 : 201,
    );
    host.clearFaults();
    expect((await first.request('unseen')).result).toBe('unchanged');
    expect(await openFor('unseen')).toHaveLength(1);
  });

  it('closes its pull request once a competitor’s is merged', async () => {
    await first.request('overtaken');
    const [{ branch }] = await openFor('overtaken');
    const ours = await repo.readFile(pathOf('overtaken'), branch);
    await repo.commit({
      files: { 'clusters/rival.yaml': ours.replaceAll('payments', 'platform') },
    });
    expect((await second.request('overtaken')).code).toBe(409);
    expect(await openFor('overtaken')).toEqual([]);
  });

  /** To Git, a backend that is killed is one whose calls stop arriving. Returns whether it got that far. */
  async function killAfterWrites(writes, name, spec = {}) {
    let seen = 0;
    let killed = false;
    const everyLaterCall = Object.assign(/./, {
      test(call) {
        killed ||= seen >= writes;
        seen += Number(
          /^(?:POST|PUT|PATCH) (?!.*(?:file-contents|graphql))/.test(call),
        );
        return killed;
      },
    });
    host.failNext(everyLaterCall, 'drop', Infinity);
    await first.request(name, spec);
    host.clearFaults();
    return killed;
  }

  // Reads change nothing, so dying among them equals dying after the write before them.
  it('gives exactly one pull request when a backend dies after any write, and another reruns', async () => {
    let writes = 1;
    for (; await killAfterWrites(writes, `killed-${writes}`); writes++) {
      const name = `killed-${writes}`;
      expect((await second.request(name)).pullRequests).toHaveLength(1);
      const pulls = await pullsFor(name);
      expect(pulls).toMatchObject([{ state: 'open' }]);
      expect(await repo.readFile(KUSTOMIZATION, pulls[0].branch)).toContain(
        name,
      );
    }
    expect(writes).toBeGreaterThan(2);
  });

  it('finishes an update that died between the text and the commit', async () => {
    await first.request('half');
    expect(await killAfterWrites(1, 'half', kyverno)).toBe(true);
    expect((await second.request('half', kyverno)).result).toBe('updated');
    const [{ branch, body }] = await pullsFor('half');
    expect([body, await repo.readFile(pathOf('half'), branch)]).toEqual([
      expect.stringContaining('Kyverno'),
      expect.stringContaining('kyverno'),
    ]);
  });
});

it('leaves a branch that Gitea died before recording, as nobody could work on its pull request', async () => {
  const { client: git, repositoryFolder } = sandbox.gitea;
  const { repo } = sandbox.state.gitea;
  const heads = join(repositoryFolder, `${repo}.git/refs/heads/clusterbook`);
  const backend = await startBackend(sandbox);
  const request = () =>
    backend.request(
      { name: 'torn', namespace: 'team-payments', spec: {} },
      as.ci,
    );
  try {
    await backend.ready();
    await request();
    const [earlier] = await git.listPullRequests(repo);
    await git.closePullRequest(repo, earlier.number);
    // The next branch, with this requester's commit, made behind Gitea's back.
    writeFileSync(join(heads, 'torn.2'), readFileSync(join(heads, 'torn')));
    // Within one second Gitea would make the very same commit, which no restart is quick enough for.
    await sleep(1000);

    expect((await request()).result).toBe('created');
    const open = await git.listPullRequests(repo);
    expect(open.map(({ head }) => head.ref)).toEqual(['clusterbook/torn.3']);
  } finally {
    await backend.stop();
  }
});
