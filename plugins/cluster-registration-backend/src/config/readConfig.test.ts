import { ConfigReader } from '@backstage/config';
import { readTargets } from './readTargets';

const config = clusterRegistration => new ConfigReader({ clusterRegistration });
const target = {
  id: 'fleet',
  repository: 'https://git.example.org/a/b.git/',
  kubernetes: { cluster: 'c' },
};

it('is closed by default', () => {
  expect(readTargets(config({ targets: [target] }))).toMatchObject([
    {
      repository: 'https://git.example.org/a/b',
      folder: 'clusters/',
      access: [],
      readers: [],
      whenUnreachable: 'refuse',
      pullRequests: { autoMergeFor: [] },
    },
  ]);
});

it.each([
  ['{name}.yaml', ''],
  ['a/b/cluster-{name}/main.yml', 'a/b/'],
])('reads the path %s under the folder %j', (path, folder) => {
  expect(
    readTargets(config({ targets: [{ ...target, path }] }))[0].folder,
  ).toBe(folder);
});

it.each([
  ...[
    '../{name}.yaml',
    '/{name}.yaml',
    '.git/{name}.yaml',
    'all.yaml',
    '{name}.txt',
    '{status.team}/{name}.yaml',
    '*/{name}.yaml',
  ].map(path => [{ path }, 'must be a relative path']),
  ...['portal', '/a/', 'a//', 'a b/', 'a../', 'a.lock/', 'a/.b/'].map(
    branchPrefix => [{ pullRequests: { branchPrefix } }, 'name of a branch'],
  ),
  [{ pullRequests: { branchPrefix: 'import/' } }, 'Choose another'],
  [{ pullRequests: { title: '{title} {name}' } }, '{name} is none of'],
  [{ pullRequests: { title: '{title}\nmore' } }, 'one line'],
  [{ pullRequests: { commitMessage: 'chore\n\n{title}' } }, 'first line'],
  [
    { pullRequests: { commitMessage: '{title}\n\nRequested-by: me' } },
    'Leave out Requested-by',
  ],
  [{ pullRequests: { mergeMethod: 'ff' } }, 'merge, squash or rebase'],
  [{ id: 'a/b' }, "The id 'a/b'"],
  [{ whenUnreachable: 'ignore' }, 'refuse or proceed'],
  [{ access: [{ group: 'a b', namespaces: [] }] }, "'a b'"],
  [
    { access: [{ group: 'a', namespaces: [], secrets: ['payments-*'] }] },
    'not a pattern of Secrets',
  ],
])('names what is wrong with the target %j', (wrong, message) => {
  expect(() =>
    readTargets(config({ targets: [{ ...target, ...wrong }] })),
  ).toThrow(message);
});

it('refuses two targets of one id', () => {
  expect(() => readTargets(config({ targets: [target, target] }))).toThrow(
    'appears twice',
  );
});
