import { findDuplicates } from './findDuplicates';

const profile = (id, nameScopes, namespaced = true) => ({
  id,
  nameScopes,
  type: { kind: id, namespaced },
});
const [a, b, both] = [
  profile('a', ['x']),
  profile('b', ['y']),
  profile('both', ['x', 'y']),
];
const [local, global] = [profile('local', []), profile('global', [], false)];

const manifest = (of, namespace) => ({
  profile: of,
  value: { metadata: { name: 'edge', namespace } },
  locate: finding => finding,
});

it.each([
  [
    'profiles that share a registry',
    manifest(b, 'one'),
    manifest(both, 'two'),
    1,
  ],
  ['profiles that share none', manifest(a, 'one'), manifest(b, 'one'), 0],
  ['one namespace', manifest(local, 'one'), manifest(local, 'one'), 1],
  [
    'two namespaces, without a registry',
    manifest(local, 'one'),
    manifest(local, 'two'),
    0,
  ],
  [
    'a kind that ignores namespaces',
    manifest(global, 'one'),
    manifest(global, 'two'),
    1,
  ],
])('judges one name in %s', (_, first, second, clashes) => {
  expect(findDuplicates([first, second])).toHaveLength(clashes);
});
