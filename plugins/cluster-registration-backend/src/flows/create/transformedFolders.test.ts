import { borrowSandbox, waitFor } from '@cluster-registration/sandbox';
import { parse } from 'yaml';
import { startBackend } from '../../__testUtils__/startBackend';
import { testHosts } from '../../git/__testUtils__';

jest.setTimeout(240_000);

const head = (name, namespace = '  namespace: team-payments\n') => `\
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ${name}
${namespace}`;
const manifest = (name, spec = '{}', namespace?) =>
  `${head(name, namespace)}  annotations: { backstage.io/owner: payments }\nspec: ${spec}\n`;
const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
const label = (key, value) => ({ spec: { labels: { [key]: value } } });

const INLINE = `patches:
  - patch: |-
      apiVersion: cluster.stuttgart-things.com/v1alpha1
      kind: ClusterRegistration
      metadata: {name: pat-1, namespace: team-payments}
      spec: {labels: {site: north}}
`;
const SUBSTITUTED = manifest(
  'substituted',
  '\n  network:\n    key: ${SITE_SUBNET}\n  labels:\n    env: dev',
);
const FILES = {
  'clusters/team-payments/kustomization.yaml': `resources:\n  - pat-1.yaml\n  - pat-2.yaml\n${INLINE}  - path: a-patch.yaml\n`,
  'clusters/team-payments/pat-1.yaml': manifest('pat-1'),
  'clusters/team-payments/pat-2.yaml': manifest('pat-2'),
  'clusters/team-payments/a-patch.yaml': `${head('pat-2')}spec: { labels: { site: south } }\n`,
  'overlays/prod/Kustomization': `resources: [../../clusters/team-payments]\npatches:\n  - path: tier.yaml\n`,
  'overlays/prod/tier.yaml': `${head('pat-1')}spec: { labels: { size: large } }\n`,
  'clusters/eu/kustomization.yml':
    'namespace: team-payments\nnamePrefix: eu-\nresources: [edge.yaml]\n',
  'clusters/eu/edge.yaml': manifest('edge', '{}', ''),
  'clusters/flux/substituted.yaml': SUBSTITUTED,
  'clusters/plain/left.yaml': manifest('left'),
  'clusters/plain/right.yaml': manifest('right'),
  'clusters/chart/Chart.yaml': 'name: clusters\n',
  'clusters/chart/templates/charted.yaml': manifest(
    'charted',
    '\n  network:\n    key: {{ .Values.subnet | quote }}',
  ),
};

let sandbox;
let host;
let repo;
let backend;

const view = name => backend.get(`/resources/${refOf(name)}`);
const change = (name, patch) =>
  backend.post('/changes', { resources: [refOf(name)], patch });
const decommission = name =>
  backend.post('/decommissions', { resource: refOf(name), confirm: name });
async function merge({ code, message }) {
  expect({ code, message }).toEqual({ code: 201 });
  await repo.merge((await repo.pullRequests()).at(-1).number);
}

/** Stands in for the GitOps tool, as this repository is synced to no cluster. */
async function run(name, spec) {
  await sandbox.kubernetes.client.apply(
    parse(manifest(name, JSON.stringify(spec))),
    { fieldManager: 'test' },
  );
  return waitFor(name, async () => {
    const seen = await view(name);
    return seen.live && seen;
  });
}

beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
  host = await testHosts[0].start();
  repo = await host.createRepository(FILES);
  backend = await (
    await startBackend(sandbox, {
      integrations: host.integrations,
      target: { repository: repo.url },
    })
  ).ready();
});
afterAll(async () => {
  await backend?.stop();
  await host?.stop();
  await sandbox?.stop();
});

it('knows each resource once, as Kustomize builds it', async () => {
  const { items } = await backend.get('/fleet');
  expect(items.map(({ ref }) => ref.name).sort()).toEqual(
    'charted eu-edge left pat-1 pat-2 right substituted'.split(' '),
  );
  expect((await view('pat-1')).evidence.desired.spec.labels).toEqual({
    site: 'north',
    size: 'large',
  });
  const { evidence, summary } = await view('pat-2');
  expect(evidence.desired.spec.labels).toEqual({ site: 'south' });
  expect(summary.phase).not.toBe('Blocked');
});

it('refuses a change that a patch would override, and makes another', async () => {
  expect(await change('pat-1', label('size', 'small'))).toMatchObject({
    code: 400,
    message: expect.stringContaining('overlays/prod/tier.yaml'),
  });
  await merge(await change('eu-edge', label('env', 'dev')));
  expect(parse(await repo.readFile('clusters/eu/edge.yaml'))).toEqual(
    parse(manifest('edge', '{ labels: { env: dev } }', '')),
  );
});

it('shows and changes a file with a variable, and keeps the variable', async () => {
  expect((await view('substituted')).summary.phase).not.toBe('Blocked');
  const { summary, evidence } = await run('substituted', {
    network: { key: '10.31.103' },
    labels: { env: 'dev' },
  });
  expect(summary.diagnosis?.id).not.toBe('file-rejected');
  expect(evidence.desired.spec.network.key).toBe('10.31.103');
  await merge(await change('substituted', label('env', 'test')));
  expect(await repo.readFile('clusters/flux/substituted.yaml')).toBe(
    SUBSTITUTED.replace('env: dev', 'env: test'),
  );
});

it('does not take a Helm template for a broken file, and does not edit it', async () => {
  const { summary } = await run('charted', { network: { key: '10.31.103' } });
  expect(summary.phase).not.toBe('Blocked');
  expect(await change('charted', label('env', 'test'))).toMatchObject({
    code: 400,
    message: expect.stringContaining('Helm'),
  });
});

it('takes a resource’s patches along, wherever they are', async () => {
  await merge(await decommission('pat-1'));
  expect(await repo.readFile('clusters/team-payments/kustomization.yaml')).toBe(
    'resources:\n  - pat-2.yaml\npatches:\n  - path: a-patch.yaml\n',
  );
  expect(parse(await repo.readFile('overlays/prod/Kustomization'))).toEqual({
    resources: ['../../clusters/team-payments'],
    patches: [],
  });
  expect(await repo.readFile('overlays/prod/tier.yaml')).toBeUndefined();
});

it('keeps a folder that two open pull requests empty between them', async () => {
  await decommission('left');
  await decommission('right');
  const [first, second] = (await repo.pullRequests()).slice(-2);
  const keeper = branch => repo.readFile('clusters/plain/.gitkeep', branch);
  expect(await keeper(first.branch)).toBeUndefined();
  await repo.merge(second.number);
  await repo.merge(first.number);
  expect(await keeper('main')).toContain('prune');
});

it('refuses a new resource that would stop the build', async () => {
  await repo.commit({
    files: {
      'overlays/prod/Kustomization': `resources: [../../clusters/team-payments]
patches:
  - target: { kind: ClusterRegistration }
    patch: '[{ op: add, path: /spec/labels/site, value: west }]'
`,
    },
  });
  expect(
    await backend.request({ name: 'bare', namespace: 'team-payments' }),
  ).toMatchObject({
    code: 400,
    message: expect.stringContaining('would no longer build'),
  });
  expect(
    await backend.request({
      name: 'labelled',
      namespace: 'team-payments',
      ...label('env', 'dev'),
    }),
  ).toMatchObject({
    code: 201,
    findings: expect.arrayContaining([
      expect.objectContaining({ code: 'kustomized', path: 'spec.labels.site' }),
    ]),
  });
});
