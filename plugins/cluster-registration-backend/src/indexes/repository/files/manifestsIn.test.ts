import * as common from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import type { TargetConfig } from '../../../config/readTargets';
import { manifestsIn } from './manifestsIn';

jest.mock(
  '@cluster-registration/backstage-plugin-cluster-registration-common/internal',
  () => {
    const actual = jest.requireActual(
      '@cluster-registration/backstage-plugin-cluster-registration-common/internal',
    );
    return { ...actual, readYamlBytes: jest.fn(actual.readYamlBytes) };
  },
);

const target = {
  id: 'lab',
  folder: 'clusters/',
  pathTemplate: 'clusters/{namespace}/{name}.yaml',
} as TargetConfig;
const OWN_PATH = 'clusters/team/edge.yaml';
const ODD_PATH = 'clusters/All.yaml';

const manifest = (
  name = 'edge',
  namespace = 'team',
) => `apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  labels:
    name: decoy
  name: ${name}
  namespace: ${namespace}
spec:
  kubeconfigSecretRef:
    name: decoy
  labels:
    env: dev
`;
const GOOD = manifest();
const asJson = (indent?) =>
  JSON.stringify(common.readYaml(GOOD).documents[0].value, null, indent);
const asList = (...items) =>
  `apiVersion: v1\nkind: List\nitems:\n${items.map(item => item.replace(/^(?=.)/gm, '  ').replace('  ', '- ')).join('')}metadata: {}\n`;

function read(content, path = ODD_PATH, pathTemplate = target.pathTemplate) {
  const { manifests, fault } = manifestsIn(
    path,
    { bytes: Buffer.from(content) },
    { target: { ...target, pathTemplate }, profiles: common.BUILT_IN_PROFILES },
  );
  const named = manifests.filter(({ inferredFrom }) => !inferredFrom);
  return {
    fault,
    named,
    names: named.map(({ ref }) => common.formatResourceRef(ref)),
    presumed: manifests
      .filter(({ inferredFrom }) => inferredFrom)
      .map(({ ref }) => common.formatResourceRef(ref)),
  };
}
const EDGE = 'lab/cluster-registration/team/edge';

it.each([
  ['a tab', GOOD.replace('    env', '\tenv'), 12],
  ['a tab before the name', GOOD.replace('  name: edge', '\tname: edge'), 6],
  ['a tab before the kind', GOOD.replace('kind', '\tkind'), 2],
  ['a duplicate key', `${GOOD}    env: prod\n`, 13],
  ['Windows line ends', `${GOOD}    env: prod\n`.replaceAll('\n', '\r\n'), 13],
  ['an open quote', GOOD.replace('dev', '"dev'), 12],
  ['no colon after metadata', GOOD.replace('metadata:', 'metadata'), 3],
  [
    'conflict markers',
    `${GOOD}<<<<<<< HEAD\n    a: b\n=======\n    a: c\n>>>>>>> theirs\n`,
    13,
  ],
  ['Latin-1', Buffer.from(GOOD.replace('dev', 'dév'), 'latin1'), 12],
  ['broken UTF-16', Buffer.from(`\ufeff${GOOD}\tx: y`, 'utf16le'), 13],
  [
    'half a character',
    Buffer.from(`\ufeff${GOOD}`, 'utf16le').subarray(0, -1),
    12,
  ],
  ['a control character', GOOD.replace('dev', 'd\x1bev'), 12],
  ['JSON cut short', asJson(2).slice(0, -3), 1],
  ['JSON in one line, cut short', asJson().slice(0, -1), 1],
  ['a broken list', `${asList(GOOD)}kind: List\n`, 17],
  ['a misspelt kind', GOOD.replace('Registration', 'Registraton'), 2],
  ['a misspelt group', GOOD.replace('things', 'thing'), 1],
  ['no apiVersion', GOOD.replace(/.*\n/, ''), 1],
])('knows whose file has %s by its text alone', (_, content, line) => {
  const { names, named, fault } = read(content);
  expect(names).toEqual([EDGE]);
  expect(fault.line).toBe(line);
  expect(named[0].fault).toEqual(fault);
});

it.each([
  ['no name', GOOD.replace('  name: edge\n', ''), 3],
  ['a number for a name', manifest('7'), 6],
  ['a space in its name', manifest('my edge'), 6],
  ['a space in its namespace', manifest('edge', 'my team'), 7],
])('goes by the path of a file with %s', (_, content, line) => {
  expect(read(content, OWN_PATH)).toMatchObject({
    names: [EDGE],
    fault: { line },
  });
});

it.each([
  ['nothing that parses', '{{{{', true],
  ['no kind', GOOD.replace(/^kind.*\n/m, ''), true],
  ['nothing', '\n', false],
  ['a word', 'oops', false],
])('only presumes whose file holds %s', (_, content, unreadable) => {
  const { names, presumed, fault } = read(content, OWN_PATH);
  expect([names, Boolean(fault)]).toEqual([[], unreadable]);
  expect(presumed).toContain(EDGE);
});

it.each([
  ['a/{namespace}/{name}/{name}.yaml', 'a/team/edge/edge.yml', [EDGE]],
  ['a/{namespace}/{name}/{name}.yaml', 'a/team/edge/other.yaml', []],
  ['a/{profile}/{name}.yaml', 'a/cluster/edge.yaml', ['lab/cluster/_/edge']],
])('reads the template %s backwards', (template, path, expected) => {
  expect(read('{', path, template).presumed.slice(0, 1)).toEqual(expected);
});

it.each([
  ['another kind', 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: edge }'],
  [
    'another API’s Cluster',
    'apiVersion: cnpg.io/v1\nkind: Cluster\nmetadata: {}',
  ],
  ['a manifest that is commented out', `---\n${GOOD.replace(/^/gm, '# ')}`],
])('finds nothing wrong with %s', (_, content) => {
  expect(read(content, OWN_PATH)).toEqual({
    named: [],
    names: [],
    presumed: [],
  });
});

it('takes neither a Helm template nor an embedded manifest for a resource', () => {
  const template = manifest('{{ .Values.name }}');
  expect(
    read(template, 'clusters/chart/templates/a.yaml').fault,
  ).toBeUndefined();
  const embedding = `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata:\n  a: |\n${GOOD.replace(/^/gm, '    ')}\n\tb: c`;
  expect(read(embedding)).toMatchObject({ names: [], fault: { line: 19 } });
});

it('reads UTF-16 and the items of a list', () => {
  expect(read(Buffer.from(`\ufeff${GOOD}`, 'utf16le')).names).toEqual([EDGE]);
  expect(read(asList(GOOD, manifest('b')))).toMatchObject({
    fault: undefined,
    named: [{ line: 9 }, { line: 21, manifest: { spec: { labels: {} } } }],
  });
});

it('blocks every document of a broken file, and quotes none to another', () => {
  const broken = `${manifest('theirs', 'other')}    secret: a\n    secret: b\n`;
  const { named } = read([GOOD, broken].join('---\n'));
  expect(named.map(({ ref, fault }) => [ref.name, fault])).toEqual([
    ['edge', { line: 27, message: expect.not.stringContaining('secret') }],
    ['theirs', { line: 27, message: expect.stringContaining('secret') }],
  ]);
});

it('keeps both resources when the line between them is lost', () => {
  expect(read(GOOD + manifest('b')).names).toEqual([
    EDGE,
    'lab/cluster-registration/team/b',
  ]);
});

it('parses a large file only if it may hold a served kind', () => {
  const parse = jest.mocked(common.readYamlBytes).mockClear();
  const rows = Array(5000).fill({ kind: 'Cluster', note: 'a Cluster' });
  const owner = JSON.parse(asJson());
  for (const unrelated of [
    JSON.stringify({ rows }, null, 2),
    JSON.stringify({ rows, owner }),
    common.writeYaml({ rows: rows.map(row => ({ ...row })) }),
  ]) {
    expect(read(unrelated)).toEqual({ named: [], names: [], presumed: [] });
  }
  expect(parse).not.toHaveBeenCalled();

  const padding = `# ${'x'.repeat(70_000)}\n`;
  for (const ours of [
    `${padding}${GOOD}\tx: y`,
    padding + GOOD.replace('things', 'thing'),
    Buffer.from(`\ufeff${padding}${GOOD}`, 'utf16le'),
    JSON.stringify({ kind: 'List', rows, items: [owner] }),
    JSON.stringify({ ...owner, rows }).slice(0, -1),
  ]) {
    expect(read(ours).names).toEqual([EDGE]);
  }
  expect(read(padding, OWN_PATH).presumed).toContain(EDGE);
});

it('loses no resource to one stray character', () => {
  const stray = fc.constantFrom(...'\t\n "\'{}[]:,&*!|>%@`\0\u00a0');
  fc.assert(
    fc.property(fc.nat(GOOD.length), stray, (at, character) => {
      const text = GOOD.slice(0, at) + character + GOOD.slice(at);
      const { names, presumed } = read(text, OWN_PATH);
      expect([...names, ...presumed]).toContain(EDGE);
    }),
    { seed: 13, numRuns: 500 },
  );
});
