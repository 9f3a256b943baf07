import { writeYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();

const size = {
  type: 'integer',
  'x-kubernetes-validations': [
    { rule: 'self >= oldSelf', message: 'A disk only grows' },
  ],
};
const version = (name, properties, more) => ({
  name,
  served: true,
  schema: {
    openAPIV3Schema: {
      type: 'object',
      properties: { spec: { type: 'object', properties } },
    },
  },
  ...more,
});
const crd = (group, ...versions) =>
  writeYaml({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `clusters.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Cluster', plural: 'clusters' },
      versions,
    },
  });
const cluster = (apiVersion, spec, kind = 'Cluster') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { name: a.b }\nspec: { ${spec} }\n`;

beforeEach(() => {
  folder.write(
    'crds/a.yaml',
    crd(
      'a.example.org',
      version('v1beta1', { gb: size }, { deprecated: true }),
      version('v1', { size }, { storage: true }),
    ),
  );
  folder.write(
    'crds/b.yaml',
    crd('b.example.org', version('v1', { zone: { type: 'string' } })),
  );
  folder.write('crds/values.yaml', 'not: [yaml');
});

async function check(text, ...more) {
  const file = folder.write('new.yaml', text);
  const { code, findings } = await clusterregJson([
    'validate',
    file,
    '--schema',
    `${folder.path}/crds`,
    ...more,
  ]);
  return [
    code,
    ...findings
      .filter(({ severity }) => severity !== 'info')
      .map(each => `${each.severity} ${each.code} ${each.path}:${each.line}`),
  ];
}

it('tells two kinds of one name apart, and still knows its own', async () => {
  const documents = [
    cluster('a.example.org/v1', 'size: 1'),
    cluster('b.example.org/v1', 'size: 1'),
    registration('Edge'),
  ];
  expect(await check(documents.join('---\n'))).toEqual([
    1,
    'error unknown-field spec.size:9',
    'error invalid-name metadata.name:14',
  ]);
});

it('checks each version by its own schema', async () => {
  expect(await check(cluster('a.example.org/v1beta1', 'gb: 1'))).toEqual([
    0,
    'warning deprecated apiVersion:1',
  ]);
  expect(await check(cluster('a.example.org/v2', 'size: 1'))).toEqual([
    1,
    'error unknown-version apiVersion:1',
  ]);
});

it('only warns of a neighbouring kind or group whose schema it lacks', async () => {
  const documents = [
    cluster('a.example.org/v1', ''),
    cluster('a.example.org/v1', '', 'XCluster'),
    cluster('c.example.org/v1', ''),
  ];
  expect(await check(documents.join('---\n'))).toEqual([
    0,
    'warning unknown-kind kind:7',
    'warning unknown-version apiVersion:11',
  ]);
});

it('runs the rules on change with --base, and says when it cannot', async () => {
  const against = old =>
    check(
      cluster('a.example.org/v1', 'size: 1'),
      '--base',
      folder.write('old.yaml', old),
    );
  expect(await against(cluster('a.example.org/v1', 'size: 2'))).toEqual([
    1,
    'error rule spec.size:4',
  ]);
  expect(await against(cluster('a.example.org/v1', 'size: 0'))).toEqual([0]);
  expect(await against(cluster('a.example.org/v1beta1', 'gb: 2'))).toEqual([
    0,
    'warning not-checked apiVersion:1',
  ]);
});

it.each([
  ['kind: Composition', 'holds no CompositeResourceDefinition'],
  ['a: [', 'bad.yaml:1'],
  [crd('a.example.org'), 'serves no version'],
])(
  'refuses an unusable --schema as wrong usage (%#)',
  async (text, message) => {
    const file = folder.write('bad.yaml', text);
    const { code, stderr } = await clusterreg([
      'validate',
      file,
      '--schema',
      file,
    ]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  },
);
