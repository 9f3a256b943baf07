import {
  addToKustomization,
  entryConflicts,
  findKustomization,
} from './kustomization';

it('finds the nearest kustomization above a file', () => {
  const find = (...files) =>
    findKustomization('clusters/team/edge.yaml', path => files.includes(path));
  expect(
    find('clusters/kustomization.yaml', 'clusters/team/Kustomization'),
  ).toEqual({ path: 'clusters/team/Kustomization', entry: 'edge.yaml' });
  expect(find('clusters/kustomization.yml')).toEqual({
    path: 'clusters/kustomization.yml',
    entry: 'team/edge.yaml',
  });
  expect(find('clusters/other/kustomization.yaml')).toBeUndefined();
});

it.each([
  [
    'among other keys and comments',
    '# ours\nnamespace: x\nresources:\n- a.yaml # first\n\npatches:\n- path: p.yaml\n',
    '# ours\nnamespace: x\nresources:\n- a.yaml # first\n- m.yaml\n\npatches:\n- path: p.yaml\n',
  ],
  [
    'in order',
    'resources:\n  - a.yaml\n  - z.yaml\n',
    'resources:\n  - a.yaml\n  - m.yaml\n  - z.yaml\n',
  ],
  ['first', 'resources:\n  - z.yaml\n', 'resources:\n  - m.yaml\n  - z.yaml\n'],
  [
    'last in an unsorted list',
    'resources:\n- z.yaml\n- a.yaml\n',
    'resources:\n- z.yaml\n- a.yaml\n- m.yaml\n',
  ],
  [
    'in the neighbours’ style',
    'resources:\n- ./a.yaml\n',
    'resources:\n- ./a.yaml\n- "./m.yaml"\n',
  ],
  [
    'with a BOM and CRLF',
    '\ufeffresources:\r\n- a.yaml\r\n',
    '\ufeffresources:\r\n- a.yaml\r\n- m.yaml\r\n',
  ],
  [
    'without a final newline',
    'resources:\n- a.yaml',
    'resources:\n- a.yaml\n- m.yaml',
  ],
  [
    'in a flow list',
    'resources: [a.yaml, z.yaml]\n',
    'resources: [a.yaml, m.yaml, z.yaml]\n',
  ],
  [
    'in an empty list',
    'resources: [] # none\nnamespace: x\n',
    'resources: # none\n  - m.yaml\nnamespace: x\n',
  ],
  [
    'under an empty key',
    'resources:\nnamespace: x\n',
    'resources:\n  - m.yaml\nnamespace: x\n',
  ],
  ['without the key', 'namespace: x', 'namespace: x\nresources:\n  - m.yaml'],
  ['below a comment alone', '# ours', '# ours\nresources:\n  - m.yaml\n'],
  ['in an empty file', '', 'resources:\n  - m.yaml\n'],
  ['never twice', 'resources:\n- ./m.yaml\n', 'resources:\n- ./m.yaml\n'],
])('adds the entry %s', (_, before, after) => {
  expect(addToKustomization(before, 'm.yaml')).toBe(after);
});

it.each([
  ['broken YAML', 'resources: [a.yaml'],
  ['resources that are no list', 'resources: a.yaml\n'],
  ['a list that another key shares', 'resources: &all\n- a.yaml\ncrds: *all\n'],
  ['several documents', 'resources: []\n---\nresources: []\n'],
  ['an empty mapping', '{}\n'],
  ['a document that is a list', '- a.yaml\n'],
])('gives up on %s', (_, text) => {
  expect(addToKustomization(text, 'm.yaml')).toBeUndefined();
});

it.each([
  ['nothing', ['a', 'b', 'y', 'z'], false],
  ['a line further off', ['a', 'aa', 'b', 'y', 'z'], false],
  ['the line before', ['a', 'b', 'c', 'y', 'z'], true],
  ['the line after', ['a', 'b', 'z'], true],
])(
  'foresees whether a base that changed %s conflicts',
  (_, base, conflicts) => {
    const text = names =>
      `resources:\n${names.map(name => `- ${name}.yaml\n`).join('')}`;
    expect(
      entryConflicts(text(['a', 'b', 'm', 'y', 'z']), text(base), 'm.yaml'),
    ).toBe(conflicts);
  },
);
