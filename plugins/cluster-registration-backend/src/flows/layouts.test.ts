import { borrowSandbox } from '@cluster-registration/sandbox';
import { stringify } from 'yaml';
import { as, startBackend } from '../__testUtils__/startBackend';
import { testHosts } from '../git/__testUtils__';

jest.setTimeout(120_000);

const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
const manifest = (name, site) =>
  stringify({
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: {
      name,
      namespace: 'team-payments',
      annotations: { 'backstage.io/owner': 'group:default/payments' },
    },
    spec: { labels: { site } },
  });
const RAW = {
  apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
  kind: 'ClusterbookCluster',
  metadata: {
    name: 'raw',
    annotations: {
      'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
      'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
    },
  },
  spec: {
    clusterName: 'raw',
    networkKey: '10.31.104',
    providerConfigRef: { name: 'default' },
    preserveKubeconfigServer: true,
    kubeconfigSecretRef: { name: 'raw', namespace: 'argocd' },
    labels: { site: 'south', env: 'dev' },
  },
};
const FILES = {
  'clusters/east/kustomization.yaml': 'resources:\n  - built\n  - ./other/\n',
  'clusters/east/built/kustomization.yaml':
    'commonAnnotations: { a: b }\nresources: [cluster.yaml]\n',
  'clusters/east/built/cluster.yaml': manifest('built', 'east'),
  'clusters/east/other/kustomization.yaml': 'resources: [cluster.yaml]\n',
  'clusters/east/other/cluster.yaml': manifest('other', 'east'),
  'clusters/west/plain/cluster.yaml': manifest('plain', 'west'),
  'clusters/west/plain/.gitkeep': '',
  'clusters/north/broken/cluster.yaml': '\t',
  'legacy/raw.yaml': `# Bought in 2019\n${stringify(RAW).replace('south', '$& # by the sea')}`,
};

let sandbox;
let host;
let repo;
let backend;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
  await sandbox.kubernetes.client.apply(RAW);
  host = await testHosts[0].start();
  repo = await host.createRepository(FILES);
  backend = await startBackend(sandbox, {
    integrations: host.integrations,
    target: {
      repository: repo.url,
      path: 'clusters/{site}/{name}/cluster.yaml',
      importFolders: ['legacy'],
      readers: ['group:default/auditors'],
    },
  });
  await backend.ready();
});
afterAll(async () => {
  await backend?.stop();
  await host?.stop();
  await sandbox?.stop();
});

const request = (name, labels) =>
  backend.request({ name, namespace: 'team-payments', spec: { labels } });
async function merge({ code, message }) {
  expect({ code, message }).toEqual({ code: 201 });
  await repo.merge((await repo.pullRequests()).at(-1).number);
}
const decommission = name =>
  backend.post('/decommissions', {
    resource: refOf(name),
    mode: 'keep',
    confirm: name,
  });

it('files a request by its label, and anew if that changes before the merge', async () => {
  expect(await request('new', {})).toMatchObject({
    code: 400,
    message: expect.stringMatching(/spec\.labels\.site.*\{site\}/),
  });
  expect(await request('broken', { site: 'north' })).toMatchObject({
    code: 400,
    message: expect.stringContaining('clusters/north/broken/cluster.yaml'),
  });
  await request('new', { site: 'north' });
  await merge(await request('new', { site: 'south' }));
  expect(await repo.pullRequests()).toMatchObject([
    { state: 'closed' },
    { state: 'merged' },
  ]);
  expect(await repo.readFile('clusters/south/new/cluster.yaml')).toContain(
    'site: south',
  );
});

it('leaves a file where it is when its label changes, and says so, as the doctor does later', async () => {
  const answer = await backend.post('/changes', {
    resources: [refOf('new')],
    patch: { spec: { labels: { site: 'north' } } },
  });
  const moved = 'go to clusters/north/new/cluster.yaml';
  expect(answer.items[0].findings).toContainEqual(
    expect.objectContaining({
      code: 'file-stays',
      message: expect.stringContaining(moved),
    }),
  );
  await merge(answer);
  expect(await repo.readFile('clusters/south/new/cluster.yaml')).toContain(
    'site: north',
  );
  const ofAnotherTeam = await backend.get('/doctor', as.user('platform'));
  expect(JSON.stringify(ofAnotherTeam)).not.toContain('clusters/south/new');
  const report = await backend.get('/doctor', as.user('auditors'));
  expect(report.targets[0].checks).toContainEqual(
    expect.objectContaining({
      id: 'git-layout',
      outcome: 'warning',
      message: expect.stringContaining(moved),
    }),
  );
});

it('removes a cluster’s own folder, and its line in the parent kustomization', async () => {
  await merge(await decommission('built'));
  expect(
    await repo.readFile('clusters/east/built/kustomization.yaml'),
  ).toBeUndefined();
  expect(await repo.readFile('clusters/east/built/.gitkeep')).toBeUndefined();
  expect(await repo.readFile('clusters/east/kustomization.yaml')).toBe(
    'resources:\n  - ./other/\n',
  );
  await merge(await decommission('other'));
  expect(await repo.readFile('clusters/east/kustomization.yaml')).toBe(
    'resources: []\n',
  );

  await merge(await decommission('plain'));
  expect(await repo.readFile('clusters/west/plain/.gitkeep')).toBeUndefined();
  expect(await repo.readFile('clusters/west/.gitkeep')).toContain('prune');
});

it('imports into the folder of the raw resource’s label, with its comments', async () => {
  await merge(
    await backend.post(
      '/imports',
      { names: ['raw'], owner: 'payments', namespace: 'team-payments' },
      as.service('platform-ci'),
    ),
  );
  expect(await repo.readFile('clusters/south/raw/cluster.yaml')).toMatch(
    /^# Bought in 2019\n.*# by the sea\n +site: south/s,
  );
});
