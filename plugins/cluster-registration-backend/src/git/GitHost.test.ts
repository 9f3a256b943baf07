import { ConfigReader } from '@backstage/config';
import { waitFor } from '@cluster-registration/sandbox';
import type { GitHost } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { inspect } from 'node:util';
import { readTargets } from '../config/readTargets';
import { checkBranchRules } from '../doctor/checkBranchRules';
import { RepositoryIndex } from '../indexes/repository/RepositoryIndex';
import { decorate } from '../pullRequests/decorate';
import { findConflict } from '../pullRequests/conflicts';
import { mergeIfAllowed } from '../pullRequests/mergeIfAllowed';
import {
  hostFor,
  testHosts,
  type RunningHost,
  type TestRepository,
} from './__testUtils__';
import { MAX_FILE_BYTES } from './files';
import { listFiles } from './folder/listFiles';
import { readFolder } from './folder/readFolder';
import { readFiles } from './readFiles';
import { readHealth } from './readHealth';
import { lastRequester, withRequester } from './requesterTrailer';

jest.setTimeout(90_000);

const ODD_PATH = 'clusters/a/é #1 100%+?.yaml';
const LONG_PATH = `clusters/${'long/'.repeat(30)}${'n'.repeat(120)}.yaml`;
const UTF16 = Buffer.from('\ufeffkind: Wide\r\n', 'utf16le');
const FILES = {
  'clusters/a/one.yaml': 'one',
  'clusters/a.yaml': 'sorts before the folder',
  'clusters/empty.yaml': '',
  'clusters/kustomization.yaml': 'resources: []\n',
  'clusters/notes.txt': 'not wanted',
  'clusters/wide.yaml': UTF16,
  'clusters-old/two.yaml': 'outside',
  [ODD_PATH]: 'odd',
  [LONG_PATH]: 'long',
};
const TEXT = { title: 'Add a cluster', body: 'Why' };

const isYaml = path => path.endsWith('.yaml');
const texts = files =>
  Object.fromEntries(
    [...files].map(([path, { bytes }]) => [
      path,
      Buffer.from(bytes).toString(),
    ]),
  );
const many = (count, path) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [path(n), `n: ${n}`]),
  );

describe.each(testHosts)('$name', ({ name, start }) => {
  let server: RunningHost;
  let repo: TestRepository;
  let host: GitHost;
  let main: string;

  async function useRepository(files?) {
    repo = await server.createRepository(files);
    host = hostFor(repo.url, server.integrations);
    main = await host.repository.headOf('main');
  }
  const add = (branch, path = `clusters/${branch}.yaml`) =>
    host.repository.commit({
      branch,
      createFrom: 'main',
      message: 'Add',
      files: [{ path, content: branch }],
    });
  async function propose(branch, text = {}) {
    await add(branch);
    return host.pullRequests.open('main', branch, { ...TEXT, ...text });
  }
  const lastMessage = async (commit, path) =>
    (await host.repository.fileHistory(commit, path, 1))[0]?.message;
  const seen = async ({ number }) => (await repo.pullRequests())[number - 1];
  const blobOf = async (ref, path) =>
    (
      await readFiles(host.repository, await host.repository.headOf(ref), [
        path,
      ])
    ).get(path).blob;

  beforeAll(async () => {
    server = await start();
  });
  afterAll(() => server?.stop());
  beforeEach(() => {
    server.clearFaults();
    server.calls.length = 0;
  });

  describe('reading', () => {
    beforeAll(() => useRepository(FILES));

    it('tells a missing branch from a repository that it cannot see', async () => {
      expect(main).toMatch(/^[0-9a-f]{40}$/);
      expect(await host.repository.headOf('mai')).toBeUndefined();
      expect(await host.repository.headOf('no/such')).toBeUndefined();
      await expect(
        hostFor(`${repo.url}-gone`, server.integrations).repository.headOf(
          'main',
        ),
      ).rejects.toThrow(
        /fleet-\d+-gone .*\(404\).*Check that the repository exists/,
      );
    });

    it('learns whether it may write, and leaves nothing behind', async () => {
      const probeWrite = async () => {
        await host.repository.probeWrite('main', main);
        await host.pullRequests.probeWrite('main');
      };
      await probeWrite();
      expect(server.calls).toEqual([
        expect.stringMatching(/^POST .*(branches|refs) → (400|409|422)$/),
        expect.stringMatching(/^POST .*(pulls|merge_requests) → 422$/),
      ]);
      expect(await repo.branches()).toEqual(['main']);
      expect(await repo.pullRequests()).toEqual([]);

      for (const refused of [/^POST .*(branches|refs)$/, 'openPullRequest']) {
        server.failNext(refused, { status: 403 });
        await expect(probeWrite()).rejects.toThrow('(403)');
      }
    });

    it('reads files byte for byte, and leaves out the missing', async () => {
      const files = await readFiles(host.repository, main, [
        'clusters/wide.yaml',
        'nowhere.yaml',
        ODD_PATH,
        'clusters/empty.yaml',
      ]);
      expect([...files.keys()]).toEqual([
        'clusters/wide.yaml',
        ODD_PATH,
        'clusters/empty.yaml',
      ]);
      expect(UTF16.equals(files.get('clusters/wide.yaml').bytes)).toBe(true);
      expect(files.get(ODD_PATH).blob).toBe(
        (await listFiles(host.repository, main, 'clusters/a/')).find(
          ({ path }) => path === ODD_PATH,
        ).sha,
      );
    });

    if (name === 'Gitea') {
      it('does not take a file that the batch failed to read for a missing one', async () => {
        server.failNext('readFile', { status: 200, body: '[null]' });
        expect(
          texts(await readFiles(host.repository, main, [ODD_PATH])),
        ).toEqual({
          [ODD_PATH]: 'odd',
        });
      });
    }

    it('does not take a missing commit for a missing file', async () => {
      await expect(
        readFiles(host.repository, '1'.repeat(40), ['clusters/a.yaml']),
      ).rejects.toThrow('(404)');
    });

    it.each(['clusters/', 'clusters/a/', '', 'clusters/none/', 'no/such/'])(
      'reads the folder "%s" from the archive alone',
      async folder => {
        const files = await readFolder(host.repository, main, folder, isYaml);
        const expected = Object.entries(FILES).filter(
          ([path]) => path.startsWith(folder) && isYaml(path),
        );
        expect(texts(files)).toEqual(
          Object.fromEntries(
            expected.map(([path, content]) => [path, content.toString()]),
          ),
        );
        expect(
          server.calls.filter(call =>
            /contents|\/files\/|recursive=(true|1)/.test(call),
          ),
        ).toEqual([]);
      },
    );

    it('is not fooled by half an archive', async () => {
      server.failNext('archive', 'truncate');
      await expect(
        readFolder(host.repository, main, 'clusters/', isYaml),
      ).rejects.toThrow('is damaged');
    });

    it('links to a file on a branch with a slash', () => {
      const [view, edit] = {
        Gitea: ['src/branch', '_edit'],
        GitHub: ['blob', 'edit'],
        GitLab: ['-/blob', '-/edit'],
      }[name];
      const linkTo = page =>
        host.repository.pageUrl(page, 'release/1', 'a b.yaml');
      expect({ url: linkTo('view'), editUrl: linkTo('edit') }).toEqual({
        url: `${repo.url}/${view}/release/1/a%20b.yaml`,
        editUrl: `${repo.url}/${edit}/release/1/a%20b.yaml`,
      });
    });

    it('names what changed between two commits, and never too little', async () => {
      const moved = await repo.commit({
        files: {
          'clusters/a/one.yaml': null,
          'clusters/b/one.yaml': 'one',
          [ODD_PATH]: 'odder',
        },
      });
      const changed = ['clusters/a/one.yaml', ODD_PATH, 'clusters/b/one.yaml'];
      expect(
        (await host.repository.changedBetween(main, moved)).sort(),
      ).toEqual(changed);
      // Backwards, as after a force-push. Only GitLab can compare that way.
      expect(
        (await host.repository.changedBetween(moved, main))?.sort(),
      ).toEqual(name === 'GitLab' ? changed : undefined);
      expect(
        await host.repository.changedBetween('1'.repeat(40), moved),
      ).toBeUndefined();
    });

    it('reads a large file, and never passes off a huge one as empty', async () => {
      const large = 'x'.repeat(1_100_000);
      const commit = await repo.commit({
        files: {
          'big/large.yaml': large,
          'big/huge.yaml': 'x'.repeat(MAX_FILE_BYTES + 1),
        },
      });
      await expect(
        readFiles(host.repository, commit, ['big/huge.yaml']),
      ).rejects.toThrow('too large');
      const expected = { 'big/large.yaml': large, 'big/huge.yaml': '' };
      expect(
        texts(
          await readFiles(
            host.repository,
            commit,
            Object.keys(expected),
            'empty',
          ),
        ),
      ).toEqual(expected);
      expect(
        texts(await readFolder(host.repository, commit, 'big/', isYaml)),
      ).toEqual(expected);
    });

    it('tells links, submodules and huge files from files, one by one and from the archive', async () => {
      const commit = await repo.commit({
        files: {
          'odd/real.yaml': 'kind: Real\n',
          'odd/text.yaml': 'real.yaml',
          'odd/link.yaml': { link: 'real.yaml' },
          'odd/dangling.yaml': { link: '../none.yaml' },
          'odd/folder': { link: '../clusters' },
          'odd/module': { submodule: '1'.repeat(40) },
        },
      });
      const expected = {
        'odd/real.yaml': [undefined, 'kind: Real\n'],
        'odd/text.yaml': [undefined, 'real.yaml'],
        'odd/link.yaml': ['link', 'real.yaml'],
        'odd/dangling.yaml': ['link', '../none.yaml'],
        'odd/folder': ['link', '../clusters'],
        'odd/module': ['submodule', ''],
        'big/huge.yaml': ['oversized', ''],
      };
      const isWanted = path => path in expected;
      for (const files of [
        await host.repository.fetchFiles(
          commit,
          [...Object.keys(expected), 'odd'],
          'empty',
        ),
        new Map([
          ...(await readFolder(host.repository, commit, 'odd/', isWanted)),
          ...(await readFolder(host.repository, commit, 'big/', isWanted)),
        ]),
      ]) {
        expect(
          Object.fromEntries(
            Array.from(files, ([path, { opaque, bytes }]) => [
              path,
              [opaque, Buffer.from(bytes).toString()],
            ]),
          ),
        ).toEqual(expected);
      }
    });

    it('names a file that became a link, and one that was a link', async () => {
      const before = await host.repository.headOf('main');
      const commit = await repo.commit({
        files: {
          'odd/real.yaml': { link: 'text.yaml' },
          'odd/link.yaml': 'kind: Real\n',
          'odd/new.yaml': 'kind: New\n',
        },
      });
      expect(
        (await host.repository.changedBetween(before, commit)).sort(),
      ).toEqual(['odd/link.yaml', 'odd/new.yaml', 'odd/real.yaml']);
    });

    it('sees through export-ignore and export-subst, in a tree that takes several answers', async () => {
      const files = {
        ...many(1100, n => `wide/${n % 2}/${n}.yaml`),
        'wide/hidden.yaml': 'hidden',
        'wide/stamp.yaml': '$Format:%H$',
      };
      const attributes =
        '.gitattributes export-ignore\nwide/hidden.yaml export-ignore\nwide/stamp.yaml export-subst\n';
      const before = await host.repository.headOf('main');
      const commit = await repo.commit({
        files: { ...files, '.gitattributes': attributes },
      });
      expect(
        texts(await readFolder(host.repository, commit, 'wide/', isYaml)),
      ).toEqual(files);
      // Only Gitea has no limit on a comparison.
      expect(
        (await host.repository.changedBetween(before, commit))?.length,
      ).toBe(name === 'Gitea' ? 1103 : undefined);
      expect(
        (
          await readFiles(
            host.repository,
            commit,
            Object.keys(files).slice(0, 35),
          )
        ).size,
      ).toBe(35);
    });

    it('reads no file singly for its line ends, and none twice after a failure', async () => {
      const hidden = many(110, n => `far/hidden/${n}.yaml`);
      const files = { ...hidden, 'far/ends.yaml': 'a: 1\nb: 2\n' };
      const attributes = [
        ...Object.keys(hidden).map(path => `${path} export-ignore`),
        'far/ends.yaml eol=crlf',
      ].join('\n');
      const commit = await repo.commit({
        files: { ...files, '.gitattributes': attributes },
      });
      const fetchFiles = host.repository.fetchFiles.bind(host.repository);
      const fetched = jest
        .spyOn(host.repository, 'fetchFiles')
        .mockImplementationOnce(fetchFiles)
        .mockRejectedValueOnce(new Error('limited'));
      const read = () => readFolder(host.repository, commit, 'far/', isYaml);
      await expect(read()).rejects.toThrow('limited');
      expect(texts(await read())).toEqual(files);
      const counts = fetched.mock.calls.map(([, paths]) => paths.length);
      fetched.mockRestore();
      expect(counts).toEqual([100, 10, 0, 10]);
    });
  });

  describe('committing', () => {
    const INDEX = 'clusters/kustomization.yaml';
    beforeAll(() => useRepository(FILES));

    it('creates a branch with new and replaced files in one commit, and adds to it', async () => {
      const files = [
        { path: 'clusters/new/é.yaml', content: 'é\r\n' },
        {
          path: INDEX,
          content: 'resources: [new]\n',
          replaces: await blobOf('main', INDEX),
        },
      ];
      expect(
        await host.repository.commit({
          branch: 'p/both',
          createFrom: 'main',
          message: 'Add both\n\nWhy\n',
          files,
        }),
      ).toBe('committed');
      expect(await repo.log('p/both')).toEqual([
        'Add both\n\nWhy',
        ...(await repo.log('main')),
      ]);
      expect(await repo.readFile(files[0].path, 'p/both')).toBe('é\r\n');

      const replaces = await blobOf('p/both', INDEX);
      expect(
        await host.repository.commit({
          branch: 'p/both',
          message: 'Again',
          files: [{ path: INDEX, content: 'again', replaces }],
        }),
      ).toBe('committed');
      const head = await host.repository.headOf('p/both');
      expect(await repo.readFile(INDEX, 'p/both')).toBe('again');
      expect((await lastMessage(head, files[0].path)).trim()).toBe(
        'Add both\n\nWhy',
      );
      expect(await lastMessage(head, 'never.yaml')).toBeUndefined();
      expect(await host.repository.headOf('main')).toBe(main);
    });

    it.each([
      ['a file to create exists', { path: INDEX }],
      ['the blob has changed', { path: INDEX, replaces: '1'.repeat(40) }],
      [
        'the file to replace is gone',
        { path: 'gone.yaml', replaces: '1'.repeat(40) },
      ],
      [
        'the file to delete has changed',
        { path: INDEX, content: undefined, replaces: '1'.repeat(40) },
      ],
      [
        'the file to delete is gone',
        { path: 'gone.yaml', content: undefined, replaces: '1'.repeat(40) },
      ],
    ])('answers conflict and writes nothing when %s', async (_, file) => {
      const files = [
        { path: 'fine.yaml', content: 'x' },
        { content: 'x', ...file },
      ];
      expect(
        await host.repository.commit({
          branch: 'refused',
          createFrom: 'main',
          message: 'Add',
          files,
        }),
      ).toBe('conflict');
      expect(
        await host.repository.commit({ branch: 'main', message: 'Add', files }),
      ).toBe('conflict');
      expect(await repo.branches()).not.toContain('refused');
      expect(await host.repository.headOf('main')).toBe(main);
    });

    it('deletes a file, and tells that from emptying one', async () => {
      const files = [
        {
          path: ODD_PATH,
          content: undefined,
          replaces: await blobOf('main', ODD_PATH),
        },
        { path: INDEX, content: '', replaces: await blobOf('main', INDEX) },
      ];
      await host.repository.commit({
        branch: 'less',
        createFrom: 'main',
        message: 'Remove',
        files,
      });
      expect(
        texts(
          await readFiles(
            host.repository,
            await host.repository.headOf('less'),
            [ODD_PATH, INDEX],
          ),
        ),
      ).toEqual({ [INDEX]: '' });
    });

    it('reads and changes many files in a few calls and one commit', async () => {
      // Gitea takes a thousand too, but starts Git several times for each.
      const count = name === 'Gitea' ? 101 : 1000;
      const before = many(count, n => `bulk/${n % 3}/${n}.yaml`);
      const commit = await repo.commit({ newBranch: 'wide', files: before });
      server.calls.length = 0;

      const read = await readFiles(host.repository, commit, [
        ...Object.keys(before),
        'bulk/none.yaml',
      ]);
      expect(texts(read)).toEqual(before);
      const files = Array.from(read, ([path, { blob }]) => ({
        path,
        content: path,
        replaces: blob,
      }));
      expect(
        await host.repository.commit({
          branch: 'bulk',
          createFrom: 'wide',
          message: 'All',
          files,
        }),
      ).toBe('committed');
      expect(server.calls.length).toBeLessThan(20);

      expect(await repo.log('bulk')).toEqual([
        'All',
        ...(await repo.log('wide')),
      ]);
      expect(
        texts(
          await readFiles(
            host.repository,
            await host.repository.headOf('bulk'),
            Object.keys(before),
          ),
        ),
      ).toEqual(Object.fromEntries(files.map(({ path }) => [path, path])));
    });

    it('lets exactly one of several create a branch, and nobody after', async () => {
      const results = await Promise.all(
        [1, 2, 3].map(n => add('race', `clusters/${n}.yaml`)),
      );
      expect(results.sort()).toEqual(['committed', 'conflict', 'conflict']);
      const head = await host.repository.headOf('race');
      expect(await add('race')).toBe('conflict');
      expect(await host.repository.headOf('race')).toBe(head);
    });

    it("keeps a person's commit that lands at the last moment", async () => {
      await add('shared');
      const path = 'clusters/shared.yaml';
      const files = [
        { path, content: 'ours', replaces: await blobOf('shared', path) },
      ];
      server.failNext('commit', {
        before: () =>
          repo.commit({ branch: 'shared', files: { [path]: 'theirs' } }),
      });
      expect(
        await host.repository.commit({
          branch: 'shared',
          message: 'Ours',
          files,
        }),
      ).toBe('conflict');
      expect(await repo.readFile(path, 'shared')).toBe('theirs');

      await repo.deleteBranch('shared');
      expect(
        await host.repository.commit({
          branch: 'shared',
          message: 'Ours',
          files,
        }),
      ).toBe('conflict');
      expect(await repo.branches()).not.toContain('shared');
    });

    it("does not take a rule's refusal or a missing base for a conflict", async () => {
      server.failNext('commit', {
        status: name === 'GitLab' ? 400 : 422,
        body: '{"message":"Commits must be signed"}',
      });
      await expect(add('unsigned')).rejects.toThrow('Commits must be signed');
      await expect(
        host.repository.commit({
          branch: 'x',
          createFrom: 'trunk',
          message: 'Add',
          files: [{ path: 'x.yaml', content: 'x' }],
        }),
      ).rejects.toThrow("has no branch 'trunk'");
    });

    it('does not repeat a write whose answer was lost', async () => {
      server.failNext('commit', 'lose-reply');
      await expect(add('lost')).rejects.toThrow('may have been made');
      expect(
        (await repo.log('lost')).filter(message => message === 'Add'),
      ).toHaveLength(1);
    });
  });

  describe('pull requests', () => {
    beforeAll(() => useRepository());

    it('opens, finds, updates and closes one, which stays a draft', async () => {
      expect(
        await host.pullRequests.findByBranch('main', 'p/one'),
      ).toBeUndefined();
      expect(server.calls).toHaveLength(1);
      const pull = await propose('p/one', { draft: true });
      expect(pull).toMatchObject({
        open: true,
        branch: 'p/one',
        fromFork: false,
        headCommit: await host.repository.headOf('p/one'),
      });
      expect(
        await host.pullRequests.open('main', 'p/one', TEXT),
      ).toBeUndefined();
      expect(await host.pullRequests.findByBranch('main', 'p/one')).toEqual(
        pull,
      );
      expect(await host.pullRequests.listOpen('main')).toEqual([pull]);
      expect(await host.pullRequests.listOpen('other')).toEqual([]);

      await host.pullRequests.updateBody(pull.number, 'Because');
      expect(await seen(pull)).toMatchObject({
        draft: true,
        body: 'Because',
        title: expect.stringContaining(TEXT.title),
      });
      await expect(host.pullRequests.enableAutoMerge(pull)).rejects.toThrow(
        'It is a draft',
      );

      await host.pullRequests.close(pull.number);
      await repo.deleteBranch('p/one');
      expect(await host.pullRequests.listOpen('main')).toEqual([]);
      expect(
        await host.pullRequests.findByBranch('main', 'p/one'),
      ).toMatchObject({
        number: pull.number,
        open: false,
        branch: 'p/one',
      });
      await expect(host.pullRequests.enableAutoMerge(pull)).rejects.toThrow(
        'It is closed',
      );
    });

    it("reads a fork's own changes, and does not take its branch for ours", async () => {
      const number = await repo.openFromFork('p/forked', {
        'clusters/forked.yaml': 'forked',
      });
      await repo.commit({ files: { 'clusters/meanwhile.yaml': 'x' } });
      const [pull] = await host.pullRequests.listOpen('main');
      expect(pull).toMatchObject({ number, fromFork: true });
      expect(await host.pullRequests.changedPaths(pull)).toEqual([
        'clusters/forked.yaml',
      ]);
      expect(
        texts(
          await readFiles(host.repository, pull.headCommit, [
            'clusters/forked.yaml',
          ]),
        ),
      ).toEqual({ 'clusters/forked.yaml': 'forked' });
      expect(
        await host.pullRequests.findByBranch('main', 'p/forked'),
      ).toBeUndefined();
    });

    it('adds what labels and reviewers it can, and tells of the rest', async () => {
      const pull = await propose('p/decorated');
      await repo.createLabel('cluster');
      server.calls.length = 0;
      expect(
        await decorate(host.pullRequests, pull, { labels: [], reviewers: [] }),
      ).toEqual([]);
      expect(server.calls).toEqual([]);

      const reviewers = ['nobody', server.reviewer, 'example-org/no-team'];
      expect(
        await decorate(host.pullRequests, pull, {
          labels: ['cluster'],
          reviewers,
        }),
      ).toEqual([
        expect.stringContaining("No review was requested from 'nobody'"),
        expect.stringContaining(
          "No review was requested from 'example-org/no-team'",
        ),
      ]);
      expect(await seen(pull)).toMatchObject({
        labels: ['cluster'],
        reviewers: [server.reviewer],
      });

      // Only Gitea does not create a label on first use.
      const problems = await decorate(host.pullRequests, pull, {
        labels: ['new'],
        reviewers: [],
      });
      expect(problems.join()).toMatch(
        name === 'Gitea' ? "has no label 'new'" : /^$/,
      );
      server.failNext(/./, { status: 500 }, Infinity);
      expect(
        await decorate(host.pullRequests, pull, {
          labels: ['cluster'],
          reviewers: [server.reviewer],
        }),
      ).toHaveLength(2);
    });

    it('merges at once when nothing stands in the way, and only the commit that it saw', async () => {
      const stale = await propose('p/now');
      const headCommit = await repo.commit({
        branch: 'p/now',
        files: { 'clusters/extra.yaml': 'x' },
      });
      await expect(host.pullRequests.enableAutoMerge(stale)).rejects.toThrow(
        'another commit',
      );
      expect((await seen(stale)).state).toBe('open');

      await host.pullRequests.enableAutoMerge({ ...stale, headCommit });
      await host.pullRequests.enableAutoMerge({ ...stale, headCommit });
      expect(await repo.readFile('clusters/p/now.yaml')).toBe('p/now');
    });

    it('does not merge a commit that is pushed at the last moment', async () => {
      const pull = await propose('p/sneaked');
      const before = () =>
        repo.commit({
          branch: 'p/sneaked',
          files: { 'clusters/sneaked.yaml': 'x' },
        });
      if (name === 'GitHub') {
        // Its first three calls only look.
        server.failNext(/graphql/, { before: async () => undefined }, 3);
      }
      server.failNext(/\/merge$|graphql/, { before });
      await expect(host.pullRequests.enableAutoMerge(pull)).rejects.toThrow(
        'cannot be merged automatically',
      );
      expect((await seen(pull)).state).toBe('open');
    });

    it("waits for the approval that protection asks for, even with an administrator's token", async () => {
      await repo.requireApproval();
      const pull = await propose('p/later');
      await host.pullRequests.enableAutoMerge(pull);
      await host.pullRequests.enableAutoMerge(pull);
      expect((await seen(pull)).state).toBe('open');

      await repo.approve(pull.number);
      await waitFor(
        'the merge',
        async () => (await seen(pull)).state === 'merged',
      );
      expect(await repo.readFile('clusters/p/later.yaml')).toBe('p/later');
    });
  });

  describe('health and history', () => {
    const PATH = 'clusters/a.yaml';
    beforeAll(() => useRepository({ [PATH]: 'first' }));

    it('tells a conflict and failing checks, and never takes unknown for fine', async () => {
      const pull = await propose('ill');
      const errors = [];
      const health = () =>
        readHealth(host.pullRequests, pull, error => void errors.push(error));
      const settles = merge =>
        waitFor(merge, async () => (await health()).merge === merge);
      expect(Math.abs(Date.now() - Date.parse(pull.openedAt))).toBeLessThan(
        60_000,
      );
      await settles('clean');
      expect(await health()).toEqual({
        merge: 'clean',
        checks: 'none',
        failedChecks: [],
      });

      const report = (check, state, url?) =>
        repo.reportCheck(pull.headCommit, { name: check, state, url });
      await report('lint', 'pending');
      await report('policy', 'success');
      expect((await health()).checks).toBe('running');
      await report('lint', 'failure', 'https://ci.example.org/1');
      await report('policy', 'failure', 'ftp://ci.example.org/2');
      expect(await health()).toMatchObject({
        checks: 'failed',
        failedChecks: [
          { name: 'lint', url: 'https://ci.example.org/1' },
          { name: 'policy', url: undefined },
        ],
      });
      await report('lint', 'success');
      await report('policy', 'success');
      expect(await health()).toMatchObject({
        checks: 'passed',
        failedChecks: [],
      });

      await repo.commit({ files: { 'clusters/ill.yaml': 'theirs' } });
      await settles('conflict');
      expect(errors).toEqual([]);

      server.failNext(/./, { status: 403 }, Infinity);
      expect(await health()).toEqual({
        merge: 'unknown',
        checks: 'unknown',
        failedChecks: [],
      });
      expect(errors).toHaveLength(2);
      const before = {
        merge: 'conflict',
        checks: 'failed',
        failedChecks: [{ name: 'lint' }],
      };
      expect(
        await readHealth(host.pullRequests, pull, () => {}, before),
      ).toEqual(before);
    });

    if (name === 'Gitea') {
      it('sees no conflict in a pull request that is only being checked', async () => {
        const path = 'clusters/mended.yaml';
        const lines = (first, last) => ({
          [path]: `${first}\nb\nc\n${last}\n`,
        });
        await repo.commit({ files: lines('a', 'd') });
        await repo.commit({ files: lines('ours', 'd'), newBranch: 'mended' });
        const { number } = await host.pullRequests.open('main', 'mended', TEXT);
        const whileChecking = async () => {
          const [base, head] = await Promise.all(
            ['main', 'mended'].map(branch => host.repository.headOf(branch)),
          );
          const body = JSON.stringify({
            mergeable: false,
            base: { sha: base },
            head: { sha: head },
          });
          server.failNext(new RegExp(`GET .*/pulls/${number}$`), {
            status: 200,
            body,
          });
          return host.pullRequests.mergeabilityOf({ number, headCommit: head });
        };

        await repo.commit({ files: lines('a', 'elsewhere') });
        expect(await whileChecking()).toBe('unknown');
        const merging = await repo.commit({
          files: lines('theirs', 'elsewhere'),
        });
        expect(await whileChecking()).toBe('conflict');
        await repo.commit({
          files: lines('both', 'elsewhere'),
          branch: 'mended',
          merging,
        });
        await repo.commit({ files: { 'unrelated.txt': 'x' } });
        expect(await whileChecking()).toBe('unknown');
        await repo.commit({ files: lines('theirs', 'again') });
        expect(await whileChecking()).toBe('unknown');
        await repo.commit({ files: lines('anew', 'again') });
        expect(await whileChecking()).toBe('conflict');
      });
    }

    it('lists the commits of a file, and finds the pull request of each', async () => {
      const change = (content, place) =>
        repo.commit({ ...place, message: content, files: { [PATH]: content } });
      await change('one', { newBranch: 'merged' });
      await change('two', { branch: 'merged' });
      const merged = await repo.openPullRequest('merged');
      await repo.commit({ files: { 'other.yaml': 'meanwhile' } });
      await repo.merge(merged);
      await change('direct', {});
      const headCommit = await change('lost', { newBranch: 'squashed' });
      const squashed = await repo.openPullRequest('squashed');
      await repo.squash(squashed);
      await repo.deleteBranch('squashed');

      const head = await host.repository.headOf('main');
      const commits = await host.repository.fileHistory(head, PATH, 4);
      expect(commits.map(({ message }) => message.trim())).toEqual([
        expect.stringContaining('A change by hand'),
        'direct',
        'two',
        'one',
      ]);
      expect(commits[2]).toMatchObject({
        url: expect.stringMatching(`/commit/${commits[2].id}$`),
        parents: [commits[3].id],
        author: 'Test',
        committedAt: expect.stringMatching(/^\d{4}-/),
      });
      const merges = await Promise.all(
        commits.map(({ id }) => host.pullRequests.findMerge('main', id)),
      );
      expect(merges.map(merge => merge?.number)).toEqual([
        squashed,
        undefined,
        merged,
        merged,
      ]);
      expect(merges[0]).toMatchObject({
        headCommit,
        mergeCommit: head,
        fromFork: false,
        openedBy: 'reviewer',
      });
      expect(Date.parse(merges[0].mergedAt)).toBeGreaterThanOrEqual(
        Date.parse(merges[0].openedAt),
      );
      expect((await lastMessage(headCommit, PATH)).trim()).toBe('lost');
    });
  });

  describe('a base branch with rules', () => {
    const configWith = (pullRequests = {}) =>
      readTargets(
        new ConfigReader({
          clusterRegistration: {
            targets: [
              {
                id: 'lab',
                repository: repo.url,
                kubernetes: { cluster: 'c' },
                pullRequests: { autoMergeFor: ['ci'], ...pullRequests },
              },
            ],
          },
        }),
      )[0];
    const examine = settings =>
      checkBranchRules(host, configWith(settings), ['cluster']);
    const healthOf = pull =>
      readHealth(host.pullRequests, pull, error => {
        throw error;
      });
    /** A request of CI for the file that `propose` adds. */
    function proposalFor(branch, settings?) {
      const config = configWith(settings);
      return {
        target: {
          config,
          repository: new RepositoryIndex(config, host, [], () => {}),
        },
        caller: { name: 'service:ci', identity: { serviceSubject: 'ci' } },
        content: { files: [{ path: `clusters/${branch}.yaml` }] },
      };
    }

    it('merges by the method that is allowed or asked for, and the last commit, however the lists lag', async () => {
      await useRepository();
      const first = await propose('first');
      await repo.commit({
        branch: 'first',
        files: { 'clusters/first.yaml': 'updated' },
      });
      server.failNext(
        /GET .*(pulls\?|merge_requests\?|pulls\/main\/)/,
        name === 'Gitea' ? { status: 404 } : { status: 200, body: '[]' },
        Infinity,
      );
      expect(
        await mergeIfAllowed(
          proposalFor('first', { mergeMethod: 'squash' }),
          first,
        ),
      ).toEqual([]);
      expect(await repo.readFile('clusters/first.yaml')).toBe('updated');
      expect((await repo.log('main'))[0]).toMatch(/^Add a cluster/);

      await repo.setRules({ onlySquash: true });
      await host.pullRequests.enableAutoMerge(await propose('second'));
      expect(await repo.readFile('clusters/second.yaml')).toBe('second');
      expect(await examine({})).toMatchObject({ outcome: 'passed' });
      expect(await examine({ mergeMethod: 'merge' })).toMatchObject({
        outcome: 'failed',
        message: expect.stringContaining('not allow the merge method merge'),
      });
    });

    it('tells the doctor which rules stop a request or an auto-merge', async () => {
      await useRepository();
      await repo.setRules({
        othersMerge: true,
        lockedFolder: 'change',
        messagePattern: '^chore: ',
      });
      const { outcome, message } = await examine({ title: 'chore: {title}' });
      expect(outcome).toBe('failed');
      expect(message).toMatch(
        /Requests would fail: [^.]*change\/.*No auto-merge would work/,
      );
      const mended = { branchPrefix: 'portal/', autoMergeFor: [] };
      expect(await examine({ ...mended, title: 'chore: {title}' })).toEqual({
        outcome: 'passed',
        message: expect.stringContaining('No auto-merge would work'),
      });
    });

    if (name !== 'Gitea') {
      it('tries the patterns on our branches and messages', async () => {
        await useRepository();
        await repo.setRules({
          branchPattern: '^portal/',
          messagePattern: '^chore: ',
        });
        expect((await examine({})).message).toMatch(
          /refuses the branch "cluster\/example".*refuses the message "Add cluster example/,
        );
        expect(
          await examine({ branchPrefix: 'portal/', title: 'chore: {title}' }),
        ).toMatchObject({ outcome: 'passed' });
      });
    }

    const LIST = 'clusters/list.txt';
    const REQUEST = withRequester('Change', 'service:ci');
    /** Leaves one of ours and a person's behind the base branch. */
    async function fallBehind() {
      await useRepository({ [LIST]: 'a\nb\nc\nd\n' });
      await repo.setRules({ upToDate: true });
      // Only Git merges within a file.
      const files = {
        'clusters/change/a.yaml': 'ours',
        ...(name === 'Gitea' && { [LIST]: 'ours\na\nb\nc\nd\n' }),
      };
      await repo.commit({ newBranch: 'change/a', message: REQUEST, files });
      const ours = await host.pullRequests.open('main', 'change/a', TEXT);
      const theirs = await propose('change/by-hand');
      await repo.commit({ files: { [LIST]: 'a\nb\nc\nd\ntheirs\n' } });
      await Promise.all(
        [ours, theirs].map(pull =>
          waitFor(
            'behind',
            async () =>
              (await host.pullRequests.mergeabilityOf(pull)) === 'behind',
          ),
        ),
      );
      const proposal = proposalFor('change/a');
      const { repository } = proposal.target;
      await repository.refresh();
      return { ours, theirs, files, proposal, repository };
    }

    if (name === 'GitLab') {
      it('takes a 401 on merging for a missing right', async () => {
        await useRepository();
        await repo.setRules({ othersMerge: true });
        await expect(
          host.pullRequests.enableAutoMerge(await propose('denied')),
        ).rejects.toThrow(/may not merge.*Allowed to merge/);
      });

      it('rewrites no branch that is behind, and has a rerun replace it', async () => {
        const { ours, proposal, repository } = await fallBehind();
        await expect(host.pullRequests.enableAutoMerge(ours)).rejects.toThrow(
          'wants it rebased',
        );
        await repository.refreshHealth();
        expect(await host.repository.headOf('change/a')).toBe(ours.headCommit);
        expect(await findConflict(proposal, ours)).toMatchObject({
          number: ours.number,
        });
      });
    } else {
      it('brings our own branch up to date without force, and nobody else’s', async () => {
        const { ours, theirs, files, repository } = await fallBehind();
        // Gitea may be checking it again.
        await waitFor('the update', async () => {
          await repository.refreshHealth();
          return (await host.repository.headOf('change/a')) !== ours.headCommit;
        });
        const head = await host.repository.headOf('change/a');
        expect((await repo.log('change/a')).slice(0, 2)).toEqual([
          expect.stringMatching(/^Merge branch/),
          REQUEST.trim(),
        ]);
        expect(await host.repository.headOf('change/by-hand')).toBe(
          theirs.headCommit,
        );
        for (const each of Object.keys(files)) {
          expect(await lastRequester(host.repository, head, each)).toBe(
            'service:ci',
          );
        }
        await repository.refresh();
        expect(repository.pulls.mayUpdate(ours.number)).toBe(true);
      });
    }

    if (name === 'Gitea') {
      it('takes a merge in which a person changes the file for that person’s edit', async () => {
        await useRepository({ [LIST]: 'a\n' });
        await repo.commit({
          newBranch: 'b',
          message: REQUEST,
          files: { [LIST]: 'one\n' },
        });
        const merging = await repo.commit({ files: { [LIST]: 'two\n' } });
        const resolved = await repo.commit({
          branch: 'b',
          merging,
          files: { [LIST]: 'both\n' },
        });
        expect(
          await lastRequester(host.repository, resolved, LIST),
        ).toBeUndefined();
      });

      it('gets a scheduled merge through with a token that may not read the rules', async () => {
        await useRepository();
        await repo.setRules({ upToDate: true, requiredChecks: ['policy'] });
        const [gitea] = server.integrations.gitea;
        host = hostFor(repo.url, {
          gitea: [{ ...gitea, password: server.reviewerToken }],
        });
        expect(await examine({})).toMatchObject({
          outcome: 'warning',
          message: expect.stringMatching(/administrators.*the checks policy/),
        });
        const pull = await propose('second');
        await host.pullRequests.enableAutoMerge(pull);
        await repo.commit({ files: { 'first.txt': 'merged meanwhile' } });
        await waitFor(
          'behind',
          async () => (await healthOf(pull)).merge === 'behind',
        );
        await host.pullRequests.updateBranch(pull);
        // As a second replica would.
        await host.pullRequests.updateBranch(pull);
        await repo.reportCheck(await host.repository.headOf('second'), {
          name: 'policy',
          state: 'success',
        });
        await waitFor(
          'the merge',
          async () => (await seen(pull)).state === 'merged',
        );
      });
    }

    if (name !== 'GitLab') {
      it('counts only the required checks, where the rules name some', async () => {
        await useRepository();
        await repo.setRules({ requiredChecks: ['policy'] });
        const pull = await propose('checked');
        const report = (check, state) =>
          repo.reportCheck(pull.headCommit, { name: check, state });
        await report('optional', 'failure');
        await report('policy', 'success');
        expect((await healthOf(pull)).checks).toBe('passed');
        await report('policy', 'failure');
        expect((await healthOf(pull)).failedChecks).toMatchObject([
          { name: 'policy' },
        ]);
        expect((await examine({})).message).toContain(
          'waits for the checks policy',
        );
      });
    }

    if (name === 'GitHub') {
      it.each([false, true])(
        'takes the latest run of a check, with a fine-grained token: %s',
        async fineGrained => {
          await useRepository();
          await repo.setRules({ fineGrained });
          const pull = await propose('relabelled');
          const after = async (conclusion, minutesAgo = 0) => {
            const at = new Date(Date.now() - minutesAgo * 60_000);
            await repo.reportCheck(pull.headCommit, {
              name: 'lint',
              run: { conclusion, at },
            });
            return (await healthOf(pull)).checks;
          };
          expect(await after('cancelled')).toBe('running');
          expect(await after('cancelled', 10)).toBe('failed');
          // Such a token cannot see the checks of other apps.
          expect(await after('success')).toBe(
            fineGrained ? 'unknown' : 'passed',
          );
          expect(await after('failure')).toBe('failed');
          expect(
            server.calls.filter(call => call.endsWith('403')),
          ).toHaveLength(fineGrained ? 1 : 0);
        },
      );
    }
  });

  describe('failures', () => {
    beforeAll(() => useRepository());

    it.each([
      [{ status: 403 }, /\(403\).*may read and write/],
      [{ status: 500 }, /\(500\).*Try again/],
      [{ status: 200, body: '<html>Sign in</html>' }, /not JSON/],
      ['truncate', /not JSON/],
      ['drop', /cannot be reached/],
      ['hang', /no answer in time/],
    ] as const)(
      'does not take %j for a missing file',
      async (fault, message) => {
        server.failNext('readFile', fault, 2);
        const error = await readFiles(
          hostFor(
            repo.url,
            server.integrations,
            fault === 'hang' ? 300 : undefined,
          ).repository,
          main,
          ['README.md'],
        ).catch(thrown => thrown);
        expect(error).toMatchObject({
          name: 'ServiceUnavailableError',
          message: expect.stringMatching(message),
        });
        expect(error.message).toContain(repo.url);
        expect(inspect(error, { depth: null, showHidden: true })).not.toContain(
          server.token,
        );
      },
    );

    it.each(['wrong-token-123', 'wrong\ntoken-123'])(
      'keeps the bad token %j out of the error',
      async token => {
        const integrations = JSON.parse(
          JSON.stringify(server.integrations).replace(
            `"${server.token}"`,
            JSON.stringify(token),
          ),
        );
        const error = await hostFor(repo.url, integrations)
          .repository.headOf('main')
          .catch(thrown => thrown);
        expect(error.message).toContain(`integrations.${name.toLowerCase()}`);
        expect(inspect(error, { depth: null, showHidden: true })).not.toContain(
          'token-123',
        );
      },
    );

    it('repeats a read after a gateway error, but not a write', async () => {
      server.failNext('head', { status: 502 });
      expect(await host.repository.headOf('main')).toBe(main);

      server.calls.length = 0;
      server.failNext('openPullRequest', { status: 502 });
      await expect(host.pullRequests.open('main', 'any', TEXT)).rejects.toThrow(
        '(502)',
      );
      expect(server.calls).toHaveLength(1);
    });
  });
});
