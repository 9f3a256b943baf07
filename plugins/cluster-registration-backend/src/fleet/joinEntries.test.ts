import { mockServices } from '@backstage/backend-test-utils';
import { BUILT_IN_PROFILES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type RunningHost, hostFor, testHosts } from '../git/__testUtils__';
import { nameKey } from '../indexes/nameKey';
import { Registry } from '../registry/Registry';
import { RepositoryIndex } from '../indexes/repository/RepositoryIndex';
import { FleetIndex } from './FleetIndex';

const [{ id: profile, type }] = BUILT_IN_PROFILES;
const PATH = 'clusters/team/a.yaml';
const MANIFEST = {
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name: 'a', namespace: 'team' },
  spec: {},
};
const TEXT = JSON.stringify(MANIFEST);

let server: RunningHost;
beforeAll(async () => {
  server = await testHosts.find(({ name }) => name === 'GitLab').start();
});
afterAll(() => server?.stop());

/** One target for each repository, all on a cluster that runs `live`. */
async function fleetOf(repos, live: object = MANIFEST) {
  const cluster = {
    served: id => ({
      type,
      named: name => (id === profile && name === 'a' ? [live] : []),
    }),
  };
  const registry = new Registry();
  const { targets, profiles } = registry;
  const fleet = new FleetIndex(registry, mockServices.logger.mock());

  profiles.push(...BUILT_IN_PROFILES);
  for (const [at, { url }] of repos.entries()) {
    const config = {
      id: `t${at}`,
      branch: 'main',
      folder: 'clusters/',
      importFolders: ['clusters/'],
      pathTemplate: 'clusters/{namespace}/{name}.yaml',
      pullRequests: { branchPrefix: '' },
      access: [],
    };
    const repository = new RepositoryIndex(
      config,
      hostFor(url, server.integrations),
      profiles,
      keys => registry.emit('read', keys),
    );
    targets.push({ config, cluster, repository });
  }
  registry.emit('read', [nameKey({ profile, name: 'a' })]);
  return async () => {
    await Promise.all(targets.map(({ repository }) => repository.refresh()));
    return fleet.named(profile, 'a').map(({ merged }) => merged);
  };
}

it.each([
  ['a file with no readable past', PATH, '{'],
  ['a folder that is a link', 'clusters/team', { link: '../elsewhere' }],
  [
    'a folder that is a submodule',
    'clusters/team',
    { submodule: '1'.repeat(40) },
  ],
])(
  'gives a live resource %s, while that is there',
  async (_, path, content) => {
    const repo = await server.createRepository({ 'clusters/a.txt': '' });
    const files = await fleetOf([repo]);
    expect(await files()).toEqual([undefined]);
    await repo.commit({ files: { [path]: content } });
    expect(await files()).toMatchObject([{ path, fault: {} }]);
    await repo.commit({ files: { [path]: null } });
    expect(await files()).toEqual([undefined]);
  },
);

it('gives a part of another resource no file by its path', async () => {
  const repo = await server.createRepository({ [PATH]: '{' });
  const ownerReferences = [{ kind: 'Cluster', controller: true }];
  const part = { metadata: { ...MANIFEST.metadata, ownerReferences } };
  expect(await (await fleetOf([repo], part))()).toEqual([undefined]);
});

it('notices one object in two targets, unless they share the file', async () => {
  const one = await server.createRepository({ [PATH]: TEXT });
  const other = await server.createRepository({ [PATH]: TEXT });
  const duplicates = async repos =>
    (await (await fleetOf(repos))()).map(file =>
      file.duplicates?.map(({ target }) => target),
    );
  expect(await duplicates([one, other])).toEqual([
    ['t0', 't1'],
    ['t0', 't1'],
  ]);
  expect(await duplicates([one, one])).toEqual([undefined, undefined]);
});

it.each([
  ['by its name', TEXT, ''],
  [
    'by a target',
    JSON.stringify({ ...MANIFEST, metadata: {} }),
    ', target: { name: a }',
  ],
])(
  'takes a patch that finds it %s for neither a duplicate nor a fault',
  async (_, patch, target) => {
    const repo = await server.createRepository({
      [PATH]: TEXT,
      'clusters/team/patch.yaml': patch,
      'clusters/team/kustomization.yaml': `resources: [a.yaml]\npatches: [{ path: patch.yaml${target} }]\n`,
    });
    const [{ path, fault, duplicates }] = await (await fleetOf([repo]))();
    expect([path, fault, duplicates]).toEqual([PATH, undefined, undefined]);
  },
);

it('takes a patch for no duplicate while its kustomization is broken', async () => {
  const path = 'clusters/team/kustomization.yaml';
  const sound = 'resources:\n- a.yaml\npatches:\n- path: patch.yaml\n';
  const repo = await server.createRepository({
    [PATH]: TEXT,
    'clusters/team/patch.yaml': JSON.stringify({
      ...MANIFEST,
      spec: { adopt: true },
    }),
    [path]: sound.replace('- a', '\t- a'),
  });
  const files = await fleetOf([repo]);
  const state = async () =>
    (await files()).map(file => [
      file.path,
      file.duplicates,
      file.transformed?.opaque,
      file.manifest.spec,
    ]);
  expect(await state()).toEqual([[PATH, undefined, true, {}]]);
  await repo.commit({ files: { [path]: sound } });
  expect(await state()).toEqual([
    [PATH, undefined, undefined, { adopt: true }],
  ]);
});
