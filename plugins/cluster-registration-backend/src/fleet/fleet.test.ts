import { mockServices } from '@backstage/backend-test-utils';
import { metricsServiceMock } from '@backstage/backend-test-utils/alpha';
import {
  BUILT_IN_PROFILES,
  formatResourceRef,
  registrationProfile,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  installCrds,
  startKubernetes,
  borrowSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { ACCESS, as, startBackend } from '../__testUtils__/startBackend';
import { RegisteredHosts } from '../git/RegisteredHosts';
import { startRegistry } from '../registry/startRegistry';
import { startStatus } from '../status/startStatus';
import { FleetIndex } from './FleetIndex';

jest.setTimeout(180_000);

const cluster = (name, team, spec) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: {
    name,
    namespace: `team-${team}`,
    annotations: { 'backstage.io/owner': `group:default/${team}` },
  },
  spec,
});
const spec = (key, env, cicd = {}) => ({
  network: { key },
  labels: { env },
  platform: { cicd },
});
const READY = {
  registered: true,
  conditions: ['Synced', 'Ready', 'Registered'].map(type => ({
    type,
    status: 'True',
    reason: 'Available',
    lastTransitionTime: '2026-01-01T00:00:00Z',
  })),
};

// Two targets, each with a repository and an API server of its own. Only the first has clusterbook.
const FLEET = [
  cluster('edge-10', 'payments', spec('10.31.103', 'dev', { tekton: true })),
  cluster(
    'edge-2',
    'payments',
    spec('10.31.103', 'prod', { tekton: true, kro: true }),
  ),
  cluster(
    'hidden',
    'platform',
    spec('10.31.104', 'classified', { dapr: true }),
  ),
];
const LAB = [
  cluster('bench', 'platform', spec('10.9.9', 'dev')),
  // People can commit anything.
  cluster('broken', 'platform', { network: 7, labels: ['x'], platform: 'all' }),
];

let sandbox;
let lab;
let labTarget;
let backend;

async function fill(repo, { client }, manifests, applied) {
  const files = manifests.map(each => [
    `clusters/${each.metadata.namespace}/${each.metadata.name}.yaml`,
    writeYaml(each),
  ]);
  await sandbox.gitea.client.commitFiles(repo, {
    files: Object.fromEntries(files),
  });
  for (const [index, manifest] of applied.entries()) {
    await client.apply(manifest);
    await client.patchStatus(manifest, {
      ...READY,
      ip: `${manifest.spec.network.key}.${index + 70}`,
    });
  }
}

beforeAll(async () => {
  [sandbox, lab] = await Promise.all([
    borrowSandbox({ seed: false }),
    startKubernetes(),
  ]);
  await Promise.all(Object.values(sandbox.simulators).map(each => each.stop()));
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'clusterregistrations.cluster.stuttgart-things.com' },
  };
  await installCrds(lab.client, [
    { ...crd, spec: (await sandbox.kubernetes.client.get(crd)).spec },
  ]);
  await lab.client.apply({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'team-platform' },
  });

  const { client } = sandbox.gitea;
  const labRepo = await client.createRepo('lab');
  await fill(sandbox.state.gitea.repo, sandbox.kubernetes, FLEET, FLEET);
  await fill(labRepo, lab, LAB, [LAB[0]]);
  labTarget = {
    id: 'lab',
    title: 'The lab',
    repository: `${sandbox.gitea.url}/${labRepo}`,
    kubernetes: { cluster: 'lab-management', kubeconfig: lab.kubeconfig },
    access: [ACCESS[1]],
  };
  backend = await (
    await startBackend(sandbox, {
      target: { readers: ['group:default/platform'] },
      moreTargets: [labTarget],
    })
  ).ready();
});
afterAll(async () => {
  await backend?.stop();
  await Promise.all([sandbox?.stop(), lab?.stop()]);
});

const list = (query = '', user = 'platform') =>
  backend.get(`/resources?${query}`, as.user(user));
const names = ({ items }) => items.map(({ ref }) => ref.name).join(' ');
const counts = values =>
  Object.fromEntries(values.map(({ value, count }) => [value, count]));

describe('a query', () => {
  it('covers both targets and both clusters', async () => {
    const answer = await list();
    expect(answer).toMatchObject({ total: 5, matching: 5, complete: true });
    expect(
      answer.items.map(
        ({ ref, summary }) => `${ref.target} ${ref.name} ${summary.phase}`,
      ),
    ).toEqual([
      'lab bench Ready',
      'lab broken Blocked',
      'fleet edge-2 Ready',
      'fleet edge-10 Ready',
      'fleet hidden Ready',
    ]);
    expect(answer.facets.target).toContainEqual({
      value: 'lab',
      title: 'The lab',
      count: 2,
    });
    // The platform team may read the payments team's clusters, but not change them.
    expect(answer.items.map(({ may }) => may.change)).toEqual([
      true,
      true,
      false,
      false,
      true,
    ]);
  });

  it.each([
    ['search=EDGE+prod', 'edge-2'],
    ['search=10.9.9.70', 'bench'],
    ['owner=payments', 'edge-2 edge-10'],
    ['phase=Blocked', 'broken'],
    ['pool=10.9.9&pool=10.31.104', 'bench hidden'],
    ['component=cicd.tekton&component=cicd.kro', 'edge-2'],
    ['label=env=dev&label=env=prod', 'bench edge-2 edge-10'],
    ['label=env=dev&label=other=x', ''],
    ['label=env=dev&target=fleet', 'edge-10'],
    ['namespace=team-platform&profile=cluster', ''],
    ['sort=-name&offset=1&limit=2', 'edge-10 edge-2'],
    ['sort=phase&limit=2', 'broken bench'],
  ])('%s selects %j', async (query, expected) => {
    expect(names(await list(query))).toBe(expected);
  });

  it('counts each facet without its own choice', async () => {
    const { facets, matching } = await list('owner=payments&label=env=dev');
    expect(matching).toBe(1);
    expect(counts(facets.owner)).toEqual({
      'group:default/payments': 1,
      'group:default/platform': 1,
    });
    expect(counts(facets.label)).toMatchObject({ 'env=dev': 1, 'env=prod': 1 });
    expect(counts(facets.component)).toEqual({ 'cicd.tekton': 1 });
  });

  it.each([
    ['ownr=payments', 'Did you mean "owner"?'],
    ['phase=Done', 'There is no phase "Done"'],
    ['health=broken&component=kyvrno', 'Did you mean "kyverno"?'],
    ['version=security.kyvrno=3', 'Did you mean "security.kyverno"?'],
    ['limit=-1', 'whole number'],
    ['sort=size', 'cannot be sorted by "size"'],
  ])('%s is refused', async (query, words) => {
    expect(await list(query)).toMatchObject({
      code: 400,
      message: expect.stringContaining(words),
    });
  });

  it('takes pool usage from clusterbook, or else from the registrations', async () => {
    const { pools } = await backend.get('/pools', as.user('platform'));
    expect(pools.slice(0, 2)).toEqual([
      {
        name: '10.9.9',
        targets: ['The lab'],
        resources: 1,
        addresses: 1,
        size: { outcome: 'not-configured' },
      },
      expect.objectContaining({
        name: '10.31.103',
        size: {
          outcome: 'known',
          free: expect.any(Number),
          total: expect.any(Number),
        },
      }),
    ]);
  });

  it('shows a viewer nothing of what they may not read, not even in a count', async () => {
    const answers = await Promise.all([
      list('', 'payments'),
      list('owner=platform', 'payments'),
      list('search=hid', 'payments'),
      backend.get('/pools', as.user('payments')),
    ]);
    expect(
      answers.slice(0, 3).map(({ total, matching }) => [total, matching]),
    ).toEqual([
      [2, 2],
      [2, 0],
      [2, 0],
    ]);
    expect(counts(answers[0].facets.phase)).toEqual({ Ready: 2 });
    // What a target offers says nothing of any cluster.
    const unlessOffered = (key, value) => key === 'offered' || value;
    expect(JSON.stringify(answers, unlessOffered)).not.toMatch(
      /hidden|classified|dapr|10\.31\.104|default\/platform|\blab\b/,
    );
    expect(await list('', 'stranger')).toMatchObject({ total: 0, items: [] });
  });
});

describe('the index', () => {
  let registry;
  let fleet;
  let status;
  const hooks = [];
  const reported = [];
  beforeAll(async () => {
    const {
      GITEA_HOST: host,
      GITEA_URL: baseUrl,
      GITEA_TOKEN: password,
    } = sandbox.environment;
    const core = {
      config: mockServices.rootConfig({
        data: {
          integrations: { gitea: [{ host, baseUrl, password }] },
          clusterRegistration: { targets: [labTarget] },
        },
      }),
      lifecycle: { addShutdownHook: hook => hooks.push(hook) },
      logger: mockServices.logger.mock(),
      metrics: metricsServiceMock.mock(),
    };
    registry = startRegistry(core, BUILT_IN_PROFILES, new RegisteredHosts());
    fleet = new FleetIndex(registry, core.logger);
    status = startStatus(registry, fleet, [], core);
    await registry.target().repository.refresh();
    await waitFor('the index', async () => registry.complete);
    fleet.subscribe(refs => reported.push(...refs.map(formatResourceRef)));
  });
  afterAll(() => Promise.all(hooks.map(hook => hook())));

  it('names only the resource that changed, and keeps its row current', async () => {
    const rows = () => status.rows.all();
    const untouched = (await rows())[1].entry;
    reported.length = 0;
    await lab.client.patchStatus(LAB[0], { fqdn: 'new.example.org' });
    await waitFor('the row', async () =>
      (await rows())[0].text.includes('new.example.org'),
    );
    expect([...new Set(reported)]).toEqual([
      'lab/cluster-registration/team-platform/bench',
    ]);
    expect((await rows())[1].entry).toBe(untouched);
    expect(fleet.all()[0].live.metadata.managedFields).toBeUndefined();

    const stray = cluster('added', 'platform', {});
    await lab.client.apply(stray);
    await waitFor(
      'a new row',
      async () => (await rows())[0].entry.ref.name === 'added',
    );
    await lab.client.delete(stray);
    await waitFor('it to go', async () => (await rows()).length === 2);
  });

  it('finds the files of a kind that is served later, and is not complete until then', async () => {
    const type = {
      group: 'example.org',
      version: 'v1',
      kind: 'Widget',
      plural: 'widgets',
      namespaced: true,
    };
    const widget = name =>
      writeYaml({
        apiVersion: 'example.org/v1',
        kind: 'Widget',
        metadata: { name, namespace: 'team-platform' },
      });
    const { client } = sandbox.gitea;
    const repo = new URL(labTarget.repository).pathname.slice(1);
    await client.commitFiles(repo, {
      files: { 'clusters/team-platform/merged.yaml': widget('merged') },
    });
    await client.commitFiles(repo, {
      newBranch: 'widget',
      files: { 'clusters/team-platform/proposed.yaml': widget('proposed') },
    });
    await client.openPullRequest(repo, { head: 'widget', title: 'A widget' });
    await registry.target().repository.refresh();

    registry.profilesPending = true;
    expect(registry.completeFor('widget')).toBe(false);
    registry.serve({
      ...registrationProfile,
      id: 'widget',
      type,
      nameScopes: [],
    });
    registry.profilesPending = false;
    expect([
      registry.complete,
      registry.completeFor('cluster-registration'),
    ]).toEqual([false, true]);
    await waitFor('the widgets', async () => registry.complete);
    expect(reported).toEqual(
      expect.arrayContaining([
        'lab/widget/team-platform/merged',
        'lab/widget/team-platform/proposed',
      ]),
    );
  });
});

describe('a file that cannot be read', () => {
  const pathOf = name => `clusters/team-payments/${name}.yaml`;
  const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
  const [ten, two] = FLEET.map(each => writeYaml(each));
  const THEIRS = 'clusters/team-platform/notes.yaml';

  async function push(files, unreadable) {
    await sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, { files });
    // This has the index read Git at once.
    await backend.get(`/decommissions/${refOf('none')}`);
    expect((await list()).unreadableFiles).toHaveLength(unreadable);
  }
  async function refusals(name) {
    const resource = refOf(name);
    const [plan, step, change, ours, theirs] = await Promise.all([
      backend.get(`/decommissions/${resource}`),
      backend.post('/decommissions', { resource, confirm: name }),
      backend.post('/changes', {
        resources: [resource],
        patch: { spec: { labels: { a: 'b' } } },
      }),
      backend.request({ name, namespace: 'team-payments' }),
      backend.request({ name, owner: 'platform' }, as.user('platform')),
    ]);
    expect([plan, step, ours, theirs].map(({ code }) => code)).toEqual([
      409, 409, 409, 409,
    ]);
    expect(change.code).toBeGreaterThanOrEqual(400);
    return {
      decommission: step.message,
      change: change.message,
      theirs: theirs.message,
    };
  }

  it('leaves its cluster known and blocked, and its name taken', async () => {
    const line = two.split('\n').length;
    const place = `${pathOf('edge-2')}:${line}`;
    await push(
      {
        [pathOf('edge-2')]: `${two}spec: {}\n`,
        [pathOf('junk')]: '{',
        [THEIRS]: '[',
      },
      3,
    );
    expect(await backend.get(`/resources/${refOf('edge-2')}`)).toMatchObject({
      item: {
        owner: 'group:default/payments',
        file: { path: pathOf('edge-2') },
      },
      may: { change: false, decommission: false },
      summary: {
        phase: 'Blocked',
        diagnosis: {
          id: 'file-unreadable',
          summary: expect.stringContaining(place),
          message: expect.stringContaining('"spec" is there twice'),
        },
      },
    });
    expect(names(await list('phase=Blocked', 'payments'))).toBe('edge-2');
    expect(await refusals('edge-2')).toEqual({
      decommission: expect.stringContaining(place),
      change: expect.stringContaining(place),
      theirs: expect.stringContaining('already taken'),
    });
    expect((await refusals('junk')).theirs).toContain('cannot be read');
  });

  it('is listed for its team and for those who read the target', async () => {
    const paths = async (user, query = '') =>
      (await list(query, user)).unreadableFiles.map(({ path }) => path);
    const own = [pathOf('edge-2'), pathOf('junk')];
    expect(await paths('platform')).toEqual([...own, THEIRS]);
    expect(await paths('payments')).toEqual(own);
    expect(await paths('stranger')).toEqual([]);
    expect(await paths('platform', 'target=lab')).toEqual([]);
  });

  it('is told by the live resource when the text says nothing', async () => {
    await push(
      { [pathOf('edge-2')]: '\n', [pathOf('junk')]: null, [THEIRS]: null },
      0,
    );
    const { summary } = await backend.get(`/resources/${refOf('edge-2')}`);
    expect(summary.diagnosis.message).toContain('holds no manifest');
  });

  it.each([
    [
      'two files',
      'clusters/old.yaml',
      ten,
      `clusters/old.yaml:4 and ${pathOf('edge-10')}:4`,
    ],
    [
      'one file twice',
      pathOf('edge-10'),
      `${ten}---\n${ten}`,
      `${pathOf('edge-10')}:4 and `,
    ],
  ])(
    'is as much of an obstacle as a name in %s',
    async (_, path, text, places) => {
      await push({ [pathOf('edge-2')]: two, [path]: text }, 0);
      const { summary } = await backend.get(`/resources/${refOf('edge-10')}`);
      expect(summary.diagnosis).toMatchObject({
        id: 'file-duplicated',
        summary: expect.stringContaining(places),
      });
      expect(await refusals('edge-10')).toMatchObject({
        decommission: expect.stringContaining(places),
        change: expect.stringContaining(places),
      });
      await push({ [path]: path === pathOf('edge-10') ? ten : null }, 0);
      expect(names(await list('phase=Blocked', 'payments'))).toBe('');
    },
  );
});

// Last, as the lab does not come back.
it('keeps a lost cluster’s rows as stale, and tells only those whom it concerns', async () => {
  await lab.stop();
  await waitFor('the outage', async () => !(await list()).complete);
  const { items, outages } = await list();
  expect(outages).toEqual([
    {
      source: 'kubernetes',
      name: 'lab-management',
      currentAt: expect.any(String),
    },
  ]);
  expect(items.map(({ stale }) => stale)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(await list('target=fleet')).toMatchObject({ complete: true });
  expect(await list('', 'payments')).toMatchObject({
    complete: true,
    outages: [],
  });
});
