import { BUILT_IN_PROFILES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { waitFor } from '@cluster-registration/sandbox';
import type { TargetConfig } from '../../config/readTargets';
import {
  hostFor,
  testHosts,
  type RunningHost,
  type TestRepository,
} from '../../git/__testUtils__';
import { MAX_FILE_BYTES } from '../../git/files';
import { withRequester } from '../../git/requesterTrailer';
import { nameKey } from '../nameKey';
import * as parsing from './files/manifestsIn';
import { RepositoryIndex } from './RepositoryIndex';

jest.setTimeout(90_000);
jest.mock('./files/manifestsIn', () => {
  const actual = jest.requireActual('./files/manifestsIn');
  return { ...actual, manifestsIn: jest.fn(actual.manifestsIn) };
});

const profiles = [...BUILT_IN_PROFILES];
const profile = profiles[0].id;
const parse = jest.mocked(parsing.manifestsIn);

const pathOf = name => `clusters/team/${name}.yaml`;
const manifest = (name, env = 'dev') =>
  `apiVersion: cluster.stuttgart-things.com/v1alpha1\nkind: ClusterRegistration\nmetadata: { name: ${name}, namespace: team }\nspec: { labels: { env: ${env} } }\n`;
const clusters = (...names) =>
  Object.fromEntries(names.map(name => [pathOf(name), manifest(name)]));
const fleetOf = (size, prefix = 'c') =>
  clusters(...Array.from({ length: size }, (_, n) => `${prefix}${n}`));

describe.each(testHosts)(
  'RepositoryIndex on $name',
  ({ name: hostName, start }) => {
    let server: RunningHost;
    let repo: TestRepository;
    let index: RepositoryIndex;
    const onChange = jest.fn();

    async function useRepository(files, branch = 'main') {
      repo = await server.createRepository(files);
      const target = {
        id: 'lab',
        repository: repo.url,
        branch,
        folder: 'clusters/',
        importFolders: ['clusters/'],
        pathTemplate: 'clusters/{namespace}/{name}.yaml',
        pullRequests: { branchPrefix: '' },
      };
      index = new RepositoryIndex(
        target as TargetConfig,
        hostFor(repo.url, server.integrations),
        profiles,
        onChange,
      );
    }
    async function propose(newBranch, files, message?) {
      await repo.commit({ newBranch, files, message });
      return repo.openPullRequest(newBranch);
    }
    async function costOfRefresh() {
      server.calls.length = 0;
      parse.mockClear();
      await index.refresh();
      return { calls: server.calls.length, parsed: parse.mock.calls.length };
    }
    function holdNextComparison() {
      let release;
      const released = new Promise(resolve => (release = resolve));
      server.failNext('compare', { before: () => released });
      return release;
    }
    const entry = name => index.named(nameKey({ profile, name }))[0];
    const names = () =>
      [...index.entries.keys()].map(key => key.split('/')[1]).sort();

    beforeAll(async () => {
      server = await start();
    });
    afterAll(() => server?.stop());
    beforeEach(() => server.clearFaults());

    it('follows a fleet at a cost that does not grow with it', async () => {
      // The larger one is past every host's page size.
      for (const size of hostName === 'Gitea' ? [1100] : [10, 1100]) {
        await useRepository(fleetOf(size));
        const { calls: first } = await costOfRefresh();
        expect(names()).toHaveLength(size);

        onChange.mockClear();
        const idle = await costOfRefresh();
        expect(onChange).not.toHaveBeenCalled();

        const number = await propose(
          `${profile}/new`,
          clusters('new'),
          withRequester('Add', 'user:default/guest'),
        );
        const proposed = await costOfRefresh();
        expect(entry('new')).toMatchObject({
          proposals: [
            { number, path: pathOf('new'), requester: 'user:default/guest' },
          ],
        });
        expect(entry('new').merged).toBeUndefined();

        const untouched = entry('c1');
        await repo.merge(number);
        const merged = await costOfRefresh();
        expect(entry('new')).toMatchObject({
          merged: { path: pathOf('new') },
          proposals: [],
        });
        expect(entry('c1')).toBe(untouched);
        expect(onChange).toHaveBeenCalledTimes(2);
        expect({ first, idle, proposed, merged }).toEqual({
          // GitHub redirects to its archive, and GitLab lists what is in mid-merge apart.
          first: hostName === 'Gitea' ? 6 : 7,
          idle: { calls: 2, parsed: 0 },
          proposed: { calls: 7, parsed: 1 },
          merged: { calls: hostName === 'GitLab' ? 6 : 5, parsed: 1 },
        });
      }
    });

    it('keeps what cannot be read, whether it saw that happen or starts afterwards', async () => {
      const known = ['tab', 'junk', 'huge', 'moved', 'dangling', 'twice'];
      await useRepository({
        ...clusters(...known),
        'clusters/All.yaml': manifest('odd'),
      });
      await index.refresh();
      await repo.commit({ files: { [pathOf('junk')]: '{' } });
      await repo.commit({
        files: {
          [pathOf('tab')]: `${manifest('tab')}\tx: y\n`,
          [pathOf('junk')]: '{{',
          [pathOf('huge')]: '#'.repeat(MAX_FILE_BYTES + 1),
          [pathOf('moved')]: { link: '../../elsewhere/moved.yaml' },
          [pathOf('dangling')]: { link: 'none.yaml' },
          'clusters/New.yaml': { link: '../elsewhere/new.yaml' },
          'elsewhere/moved.yaml': manifest('moved'),
          'elsewhere/new.yaml': manifest('new'),
          'clusters/All.yaml': Buffer.from([0xff, 0xff]),
          'clusters/copy.yaml': `# A copy\n${manifest('twice')}`,
          'clusters/kustomization.yaml': 'resources:\n  - a.yaml\n\t- b.yaml\n',
          'clusters/linked': { link: '../elsewhere' },
          'clusters/vendor': { submodule: '1'.repeat(40) },
        },
      });
      const restarted = new RepositoryIndex(
        index.target,
        index.host,
        profiles,
        onChange,
      );
      for (index of [index, restarted]) {
        await index.refresh();
        const fault = (words, line?) => ({
          line,
          message: expect.stringContaining(words),
        });
        expect(
          Object.fromEntries(
            names().map(name => [name, entry(name).merged.fault]),
          ),
        ).toEqual({
          tab: fault('not valid YAML', 5),
          junk: fault('not valid YAML', 1),
          odd: fault('not UTF-8', 1),
          huge: fault('larger than 8 MiB'),
          moved: fault('symbolic link'),
          dangling: fault('symbolic link'),
          new: fault('symbolic link'),
          twice: undefined,
        });
        expect(entry('twice').merged.duplicates).toMatchObject([
          { path: 'clusters/copy.yaml', line: 4 },
          { path: pathOf('twice'), line: 3 },
        ]);
        expect(
          [...index.base.unreadable.values()].map(({ path }) => path).sort(),
        ).toEqual([
          ...['All.yaml', 'New.yaml', 'kustomization.yaml', 'linked'].map(
            path => `clusters/${path}`,
          ),
          ...['dangling', 'huge', 'junk', 'moved', 'tab'].map(pathOf),
          'clusters/vendor',
        ]);
      }

      await repo.commit({
        files: {
          ...clusters(...known),
          'clusters/All.yaml': null,
          'clusters/copy.yaml': null,
        },
      });
      await index.refresh();
      expect(
        names().filter(
          name => entry(name).merged.fault ?? entry(name).merged.duplicates,
        ),
      ).toEqual(['new']);
    });

    // The rest is the index's own logic, which a real server would only slow down.
    if (hostName === 'Gitea') {
      return;
    }

    it('asks conditionally when nothing has changed', async () => {
      await useRepository(clusters('a'));
      await index.refresh();
      await costOfRefresh();
      expect(server.calls).toEqual([
        expect.stringMatching(/304$/),
        expect.stringMatching(/304$/),
      ]);
    });

    it('asks ten pull requests a round for their health, and drops it with a push', async () => {
      await useRepository({});
      for (let n = 1; n <= 12; n++) {
        await propose(`p${n}`, clusters(`c${n}`));
      }
      const failing = await repo.commit({ branch: 'p1', files: {} });
      await repo.reportCheck(failing, { name: 'lint', state: 'failure' });
      await index.refresh();
      const healthOf = name => entry(name).proposals[0].health;

      server.calls.length = 0;
      await index.refreshHealth();
      expect(server.calls.length).toBeLessThanOrEqual(30);
      expect(names().filter(healthOf)).toHaveLength(10);
      await index.refreshHealth();
      expect(healthOf('c1')).toMatchObject({
        checks: 'failed',
        failedChecks: [{ name: 'lint' }],
      });
      expect(onChange).toHaveBeenLastCalledWith(
        expect.arrayContaining([`${profile}/c1`]),
      );

      await repo.commit({ branch: 'p1', files: {} });
      await index.refresh();
      expect(healthOf('c1')).toBeUndefined();
    });

    it('follows edits, moves, deletions, a force-push and a change too large to compare', async () => {
      await useRepository(clusters('a', 'b', 'c'));
      await index.refresh();
      const first = index.headCommit;

      const head = await repo.commit({
        files: {
          [pathOf('a')]: manifest('a', 'prod'),
          [pathOf('b')]: null,
          [pathOf('c')]: null,
          'clusters/c.yml': manifest('c'),
          'elsewhere/d.yaml': manifest('d'),
        },
      });
      await index.refresh();
      expect(index.headCommit).toBe(head);
      expect(names()).toEqual(['a', 'c']);
      expect(entry('a').merged.manifest.spec).toEqual({
        labels: { env: 'prod' },
      });
      expect(entry('c').merged.path).toBe('clusters/c.yml');
      expect(index.base.has(pathOf('b'))).toBe(false);

      await repo.forcePush('main', first);
      await index.refresh();
      expect(names()).toEqual(['a', 'b', 'c']);
      expect(index.base.has('clusters/c.yml')).toBe(false);

      await repo.commit({
        files: { ...fleetOf(1001, 'z'), [pathOf('a')]: null },
      });
      expect((await costOfRefresh()).parsed).toBe(1001);
      expect(names()).toHaveLength(1003);
    });

    it('knows of files that hold no resource, and keeps a name while any file has it', async () => {
      const paths = [
        'kustomization.yaml',
        'a/kustomization.yml',
        'b/Kustomization',
        'data.json',
        'broken.yaml',
      ].map(path => `clusters/${path}`);
      await useRepository({
        ...Object.fromEntries(paths.map(path => [path, '{'])),
        ...clusters('a'),
        'clusters/z.yaml': manifest('a'),
      });
      await index.refresh();
      expect(paths.filter(path => index.base.has(path))).toEqual(paths);
      expect(entry('a').merged.path).toBe(pathOf('a'));

      await repo.commit({
        files: { [pathOf('a')]: null, 'clusters/c/Kustomization': '{}' },
      });
      await index.refresh();
      expect(entry('a').merged.path).toBe('clusters/z.yaml');
      expect(index.base.has('clusters/c/Kustomization')).toBe(true);
    });

    it('keeps the bytes of kustomizations alone, as of the commit that it read', async () => {
      const path = 'clusters/kustomization.yaml';
      const kept = () =>
        Buffer.from(index.tools.files.get(path).bytes).toString();
      await useRepository({ [path]: '# one\n', ...clusters('a') });
      await index.refresh();
      expect([kept(), index.tools.files.get(pathOf('a'))]).toEqual([
        '# one\n',
        undefined,
      ]);

      await repo.commit({ files: { [path]: '# two\n' } });
      await index.refresh();
      expect(kept()).toBe('# two\n');

      await repo.commit({ files: { [path]: '#'.repeat(MAX_FILE_BYTES + 1) } });
      await index.refresh();
      expect([
        index.base.has(path),
        index.tools.files.get(path).opaque,
      ]).toEqual([true, 'oversized']);
    });

    it('follows an overlay outside the folder, and touches only what it changes', async () => {
      const overlay = 'overlays/eu/kustomization.yaml';
      const listing = (...files) =>
        `resources: [${files.map(each => `../../${pathOf(each)}`)}]\n`;
      await useRepository({
        [overlay]: `${listing('a')}namePrefix: eu-\n`,
        ...clusters('a', 'b'),
      });
      await index.refresh();
      expect(names().sort()).toEqual(['b', 'eu-a']);
      expect(index.listerOf(pathOf('c'))).toBeUndefined();

      await repo.commit({
        files: { [overlay]: `${listing('a', 'b')}namePrefix: eu-\n` },
      });
      await index.refresh();
      expect(names().sort()).toEqual(['eu-a', 'eu-b']);
      expect(onChange.mock.lastCall[0].join()).not.toContain('eu-a');

      await repo.commit({ files: { [overlay]: null } });
      await index.refresh();
      expect(names().sort()).toEqual(['a', 'b']);
    });

    it('stays unread until a read works, and names a missing base branch', async () => {
      await useRepository(clusters('a'), 'trunk');
      await expect(index.refresh()).rejects.toThrow("has no branch 'trunk'");
      await repo.commit({ newBranch: 'trunk', files: {} });
      server.failNext('archive', { status: 500 });
      await expect(index.refresh()).rejects.toThrow('(500)');
      expect([index.state, index.headCommit]).toEqual(['unread', undefined]);
      await index.refresh();
      expect([index.state, names()]).toEqual(['current', ['a']]);
    });

    it.each(['head', 'listPullRequests', 'compare', 'readFile'] as const)(
      'keeps everything when the call for %s fails',
      async call => {
        await useRepository(clusters('a'));
        const number = await propose(`${profile}/b`, clusters('b'));
        await index.refresh();
        await repo.merge(number);

        server.failNext(call, { status: 500 });
        await expect(index.refresh()).rejects.toThrow('(500)');
        expect([index.state, names()]).toEqual(['stale', ['a', 'b']]);

        await index.refresh();
        expect(entry('b')).toMatchObject({
          merged: { path: pathOf('b') },
          proposals: [],
        });
      },
    );

    it('does not lose a pull request that is merged between its two first calls', async () => {
      await useRepository(clusters('a'));
      const number = await propose('b', clusters('b'));
      await index.refresh();

      const { host } = index;
      const [head, list] = [
        jest.spyOn(host.repository, 'headOf'),
        host.pullRequests.listOpen.bind(host.pullRequests),
      ];
      jest
        .spyOn(host.pullRequests, 'listOpen')
        .mockImplementationOnce(async base => {
          await Promise.resolve();
          await head.mock.results[0].value;
          await repo.merge(number);
          return list(base);
        });
      await index.refresh();
      expect(entry('b').merged).toBeDefined();
    });

    it('does not lose a pull request that is merged while it is first read', async () => {
      await useRepository(clusters('a'));
      await index.refresh();
      const number = await propose('b', clusters('b'));
      server.failNext('compare', { before: () => repo.merge(number) });
      await index.refresh();
      expect(entry('b').merged).toBeDefined();
    });

    it('keeps a proposal whose file cannot be read', async () => {
      await useRepository(clusters('a'));
      await propose('by-hand', {
        [pathOf('a')]: '{',
        [pathOf('b')]: `${manifest('b')}\tx: y\n`,
        [pathOf('notes')]: '{',
      });
      await propose(`${profiles[0].nameScopes[0]}/c`, { [pathOf('c')]: '{' });
      await index.refresh();
      expect(
        names().map(name => [name, entry(name).proposals[0].fault.line]),
      ).toEqual([
        ['a', 1],
        ['b', 5],
        ['c', 1],
      ]);
      expect([
        entry('a').merged.fault,
        [...index.base.unreadable.values()],
      ]).toEqual([undefined, []]);
    });

    it('orders proposals, follows their pushes, and believes no requester in a fork', async () => {
      await useRepository({});
      await propose('first', clusters('a'));
      await repo.openFromFork(
        `${profile}/a`,
        clusters('a'),
        withRequester('Add', 'user:default/guest'),
      );
      await index.refresh();
      await repo.commit({
        branch: 'first',
        files: { [pathOf('a')]: manifest('a', 'prod') },
      });
      await index.refresh();
      expect(entry('a').proposals).toMatchObject([
        { number: 1, manifest: { spec: { labels: { env: 'prod' } } } },
        { number: 2, requester: undefined },
      ]);

      await repo.close(1);
      await repo.close(2);
      await index.refresh();
      expect([names(), index.pulls.all().length]).toEqual([[], 0]);
    });

    it("sets a stranger's unreadable pull request aside, keeps what it knew of it, and says so", async () => {
      await useRepository(clusters('a'));
      const number = await propose('by-hand', clusters('b'));
      await index.refresh();
      await repo.commit({ branch: 'by-hand', files: clusters('c') });

      server.failNext('compare', { status: 500 });
      await index.refresh();
      expect([index.state, names()]).toEqual(['current', ['a', 'b']]);
      expect(index.pulls.unread()).toMatchObject([
        { number, problem: expect.stringContaining('(500)') },
      ]);
      expect(index.pulls.awaited).toBe(true);

      await index.refresh();
      expect([names(), index.pulls.unread()]).toEqual([['a', 'b', 'c'], []]);
    });

    it('stops asking on every refresh for a pull request that is enormous or keeps failing', async () => {
      await useRepository(clusters('a'));
      await repo.openFromFork('many', fleetOf(101));
      await propose('more', fleetOf(1001));
      await repo.openFromFork('broken', clusters('broken'));
      server.failNext(/broken\.yaml/, { status: 500 }, Infinity);
      await index.refresh();
      await index.refresh();
      expect(names()).toEqual(['a']);
      expect(
        index.pulls
          .unread()
          .map(({ number }) => number)
          .sort(),
      ).toEqual([1, 2, 3]);
      expect(await costOfRefresh()).toEqual({ calls: 2, parsed: 0 });
      await repo.close(3);
      await index.refresh();
      expect(index.pulls.awaited).toBe(false);
    });

    if (hostName === 'GitHub') {
      it("goes on without a stranger's slow pull request, and takes it up later", async () => {
        await useRepository(clusters('a'));
        await repo.openFromFork('slow', clusters('b'));
        const release = holdNextComparison();
        await index.refresh();
        expect(names()).toEqual(['a']);
        expect(index.pulls.unread()).toMatchObject([{ number: 1 }]);

        release();
        await waitFor('the proposal', () =>
          index.refresh().then(() => entry('b')),
        );
        expect(index.pulls.unread()).toEqual([]);
      });
    }

    it('takes our word for a pull request that we opened, until it has read it', async () => {
      await useRepository(clusters('a'));
      await index.refresh();
      await propose(`${profile}/b`, { [pathOf('b')]: manifest('b', 'prod') });
      const pull = await index.host.pullRequests.findByBranch(
        'main',
        `${profile}/b`,
      );

      const release = holdNextComparison();
      index.noteOpened(
        pull,
        { path: pathOf('b'), content: manifest('b') },
        'user:default/guest',
      );
      await index.refresh();
      expect(entry('b').proposals).toMatchObject([
        { requester: 'user:default/guest' },
      ]);

      release();
      await waitFor('the correction', () =>
        index.refresh().then(() => !entry('b').proposals[0].requester),
      );
      expect(entry('b').proposals[0].manifest.spec).toEqual({
        labels: { env: 'prod' },
      });
    });

    it('goes on without a pull request that may be the portal’s, and tries it again', async () => {
      await useRepository(clusters('a'));
      await propose(`${profiles[0].nameScopes[0]}/b`, clusters('b'));
      server.failNext('readFile', { status: 403 });
      await index.refresh();
      expect(index.pulls.unreadRequests()).toHaveLength(1);
      await index.refresh();
      expect(index.pulls.unreadRequests()).toEqual([]);
      expect(names()).toEqual(['a', 'b']);
    });

    it('tells a pull request’s own commits from those that a squash left it with', async () => {
      await useRepository(clusters('a'));
      const root = await repo.commit({ files: { 'README.md': 'Root' } });
      await repo.commit({
        files: clusters('b'),
        message: withRequester('Add b', 'ci'),
      });
      const branch = `${profile}/c`;
      const ours = await propose(
        branch,
        clusters('c'),
        withRequester('Add c', 'ci'),
      );
      await repo.commit({ branch, files: { 'notes.md': 'Seen' } });
      const theirs = await propose('by-hand', clusters('d'));
      await index.refresh();
      expect(index.pulls.ownBranchOf(ours).stranded).toBe(false);

      for (const onto of [root, undefined]) {
        await repo.squashHistory(onto);
        await index.refresh();
        const { paths, ...own } = index.pulls.ownBranchOf(ours);
        expect(own).toMatchObject({ stranded: true, edited: true });
        expect(paths.sort()).toEqual([pathOf('c'), 'notes.md']);
        expect(entry('d').proposals).toMatchObject([{ number: theirs }]);
      }
      // GitLab compares such a branch with the empty tree.
      expect(index.pulls.unread()).toHaveLength(hostName === 'GitLab' ? 0 : 1);
    });
  },
);
