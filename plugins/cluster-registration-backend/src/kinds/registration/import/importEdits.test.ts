import {
  Kustomizations,
  findKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { adoptEdits, protectEdits } from './importEdits';
import { rawFilesIn } from './rawFilesIn';

const raw = name => `apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: ${name} # ours
spec:
  clusterName: ${name}
`;
const gitFile = (text, encoding = 'utf8') => ({
  blob: 'blob',
  bytes: Buffer.from(text, encoding),
});
const planned = (
  path,
  text,
  index = 0,
  draftPath = 'clusters/team/edge.yaml',
) => ({
  source: rawFilesIn(path, gitFile(text))[index],
  draft: { file: { path: draftPath, content: 'kind: ClusterRegistration\n' } },
});
const repository = files => ({
  headCommit: 'head',
  target: {
    pathTemplate: 'clusters/{namespace}/{name}.yaml',
    folder: 'clusters/',
    importFolders: [],
  },
  profiles: [],
  tools: {
    kustomizations: new Kustomizations(new Map(Object.entries(files))),
    files: { get: path => files[path] && gitFile(files[path]) },
  },
  listerOf: path => findKustomization(path, each => each in files),
  base: { filesIn: () => [] },
  pulls: { all: () => [] },
  host: { repository: { readTree: async () => [] } },
});
const contents = edits =>
  Object.fromEntries(edits.map(({ path, content }) => [path, content]));

it('protects by adding lines only, with the file’s own endings', () => {
  const text = `\ufeff${raw('a')}---\n${raw('b')}`.replace(/\n/g, '\r\n');
  const [{ content }] = protectEdits(
    [planned('raw.yaml', text, 1)],
    repository({}),
  );
  expect(content.replace(/ {2}annotations:\r\n(?: {4}.*\r\n){3}/, '')).toBe(
    text,
  );
  expect(content.indexOf('Prune=false')).toBeGreaterThan(
    content.indexOf('---'),
  );
});

it('G4: moves the entry between kustomizations, and leaves edge-10 alone', async () => {
  const edits = await adoptEdits(
    [planned('old/lab/edge-1.yaml', raw('edge-1'))],
    repository({
      'old/kustomization.yaml':
        'resources:\n  - lab/edge-1.yaml\n  - lab/edge-10.yaml\n',
      'clusters/kustomization.yaml': 'resources:\n  - a.yaml\n',
    }),
  );
  expect(contents(edits)).toStrictEqual({
    'old/lab/edge-1.yaml': undefined,
    'clusters/team/edge.yaml': 'kind: ClusterRegistration\n',
    'old/kustomization.yaml': 'resources:\n  - lab/edge-10.yaml\n',
    'clusters/kustomization.yaml':
      'resources:\n  - a.yaml\n  - team/edge.yaml\n',
  });
});

it('takes the raw resource’s patch along', async () => {
  const edits = await adoptEdits(
    [planned('old/edge.yaml', raw('edge'))],
    repository({
      'old/kustomization.yaml':
        'resources: [edge.yaml]\npatchesStrategicMerge: [patch.yaml]\n',
      'old/patch.yaml': raw('edge'),
    }),
  );
  expect(contents(edits)).toStrictEqual({
    'old/edge.yaml': undefined,
    'old/patch.yaml': undefined,
    'old/kustomization.yaml': 'resources: []\npatchesStrategicMerge: []\n',
    'clusters/team/edge.yaml': 'kind: ClusterRegistration\n',
  });
});

it('keeps the folder that loses its last raw file', async () => {
  const edits = await adoptEdits(
    [planned('old/edge.yaml', raw('edge'))],
    repository({}),
  );
  expect(contents(edits)).toHaveProperty(['old/.gitkeep']);
});

it('lets the registration take the raw resource’s place in its file', async () => {
  const path = 'clusters/team/edge.yaml';
  const edits = await adoptEdits(
    [planned(path, `kind: ConfigMap\n---\n${raw('edge')}`)],
    repository({}),
  );
  expect(edits).toEqual([
    {
      path,
      replaces: 'blob',
      content: 'kind: ConfigMap\n---\nkind: ClusterRegistration\n',
    },
  ]);
});

it.each([
  [
    'a List',
    gitFile(`kind: List\nitems:\n- ${raw('a').replace(/\n/g, '\n  ')}`),
  ],
  ['a patch', gitFile(raw('a').replace('clusterName', 'clusterType'))],
  ['UTF-16', gitFile(`\ufeff${raw('a')}`, 'utf16le')],
])('finds the resource in %s, but does not offer to edit it', (_, file) => {
  expect(rawFilesIn('raw.yaml', file)).toMatchObject([{ editable: false }]);
});
