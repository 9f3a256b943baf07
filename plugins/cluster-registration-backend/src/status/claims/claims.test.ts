import { summarize } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { borrowSandbox, waitFor } from '@cluster-registration/sandbox';
import { stringify } from 'yaml';
import { ACCESS, as, startBackend } from '../../__testUtils__/startBackend';

jest.setTimeout(180_000);

const PLATFORM = as.service('platform-ci');
const refOf = (name, team = 'payments', profile = 'cluster-registration') =>
  `fleet/${profile}/team-${team}/${name}`;
const pathOf = (name, team = 'payments') =>
  `clusters/team-${team}/${name}.yaml`;
const fileOf = (
  name,
  spec,
  team = 'payments',
  kind = 'ClusterRegistration',
) => ({
  [pathOf(name, team)]: stringify({
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind,
    metadata: {
      name,
      namespace: `team-${team}`,
      annotations: { 'backstage.io/owner': team },
    },
    spec,
  }),
});
const reads = name => ({ kubeconfigSecretRef: { name, namespace: 'argocd' } });
const range = (subnet, from, to) => ({
  network: { lbRange: { start: `${subnet}.${from}`, stop: `${subnet}.${to}` } },
});
const errorsIn = findings =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map(({ path, message }) => `${path}: ${message}`);

let sandbox;
let backend;
let git;
let repo;
const write = (files, more = {}) => git.commitFiles(repo, { files, ...more });
const request = (name, spec) =>
  backend.request({ name, namespace: 'team-payments', spec });
const plan = (name, spec) =>
  backend.plan({ name, namespace: 'team-payments', spec });
const planChange = (names, spec) =>
  backend.call('/changes/plans', {
    resources: names.map(name => refOf(name)),
    patch: { spec },
  });
const viewWhen = (ref, holds, headers?) =>
  waitFor(
    ref,
    async () => {
      // This rereads Git.
      await backend.get(`/changes/${ref}`, headers);
      const view = await backend.get(`/resources/${ref}`, headers);
      return view.summary && holds(view.summary) && view;
    },
    { timeoutMs: 120_000, intervalMs: 250 },
  );
const isReady = ({ phase }) => phase === 'Ready';
const clashes = ({ diagnosis }) => diagnosis?.id === 'claimed-twice';

beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 0 });
  git = sandbox.gitea.client;
  repo = sandbox.state.gitea.repo;
  await write({
    ...fileOf('ours', range('10.50.0', 10, 20)),
    ...fileOf('plain-1', {}),
    ...fileOf('plain-2', {}),
    ...fileOf(
      'theirs',
      { ...reads('hidden'), ...range('10.60.0', 10, 20) },
      'platform',
    ),
  });
  const access = ACCESS.map(rule => ({ ...rule, secrets: ['argocd/*'] }));
  backend = await (await startBackend(sandbox, { target: { access } })).ready();
  await viewWhen(refOf('ours'), isReady);
});
afterEach(async () => {
  for (const { number } of await git.listPullRequests(repo)) {
    await git.closePullRequest(repo, number);
  }
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

it.each([
  [
    reads('ours'),
    'spec.kubeconfigSecretRef: The cluster ours uses the Secret argocd/ours too.',
  ],
  [
    reads('hidden'),
    'spec.kubeconfigSecretRef: Another cluster uses the Secret argocd/hidden too.',
  ],
  [
    range('10.60.0', 1, 10),
    'spec.network.lbRange: Another cluster uses addresses between 10.60.0.1 and 10.60.0.10 too.',
  ],
])(
  'refuses %j, new or as a change, and names only what the team may see',
  async (spec, expected) => {
    const { code, error } = await request('newcomer', spec);
    expect([code, errorsIn(error.findings)]).toEqual([409, [expected]]);
    expect(errorsIn((await planChange(['plain-1'], spec)).findings)).toEqual([
      expected,
    ]);
  },
);

it('counts an open pull request until it is closed, but not against itself', async () => {
  const {
    pullRequests: [{ url }],
  } = await request('first', reads('wanted'));
  expect(errorsIn((await plan('second', reads('wanted'))).findings)).toEqual([
    `spec.kubeconfigSecretRef: The pull request ${url} gives the cluster first the Secret argocd/wanted too.`,
  ]);
  const again = await request('first', {
    ...reads('wanted'),
    labels: { a: 'b' },
  });
  expect(again.result).toBe('updated');
  await git.closePullRequest(repo, Number(url.split('/').pop()));
  expect((await request('second', reads('wanted'))).result).toBe('created');
});

it('gives one range to only one cluster of a bulk change', async () => {
  const { items } = await planChange(
    ['plain-1', 'plain-2'],
    range('10.70.0', 1, 9),
  );
  expect(items).toMatchObject([
    { outcome: 'changed' },
    { outcome: 'refused', findings: [{ code: 'already-claimed' }] },
  ]);
});

it('promises no more addresses than a pool has, even to requests that race', async () => {
  sandbox.clusterbook.setPool('10.31.120', 3);
  // It has its address, and must not count twice.
  sandbox.clusterbook.reserve('10.31.120', 'served');
  const spec = { network: { key: '10.31.120' } };
  await request('served', spec);
  const answers = await Promise.all(
    ['p1', 'p2', 'p3'].map(name => request(name, spec)),
  );
  expect(answers.map(({ code }) => code).sort()).toEqual([201, 201, 400]);
  expect(errorsIn((await plan('p4', spec)).findings)).toEqual([
    expect.stringContaining('10.31.120: 2 free, 2 promised'),
  ]);
});

it('counts a larger range against the pool', async () => {
  const { findings } = await planChange(['ours'], {
    network: { lbRange: { start: null, stop: null, count: 254 } },
  });
  expect(findings).toMatchObject([{ code: 'pool-full' }]);
});

it('blocks both parties to a clash that came by hand, until one is mended', async () => {
  await write(fileOf('intruder', range('10.50.0', 20, 30), 'platform'));
  const { summary, evidence, live, statusRules } = await viewWhen(
    refOf('ours'),
    clashes,
  );
  expect(summary.explanation).toContain(
    'Another cluster uses addresses between 10.50.0.10 and 10.50.0.20 too.',
  );
  expect(JSON.stringify({ summary, evidence })).not.toMatch(
    /intruder|10\.50\.0\.30/,
  );
  // As the card does.
  expect(
    summarize({ ...evidence, live }, statusRules, Date.now()).diagnosis,
  ).toEqual(summary.diagnosis);
  const blocked = () => backend.get('/resources?phase=Blocked');
  expect((await blocked()).items).toMatchObject([{ ref: { name: 'ours' } }]);
  await viewWhen(refOf('intruder', 'platform'), clashes, PLATFORM);

  const warnings = async () =>
    (await backend.get(`/decommissions/${refOf('ours')}`)).modes.map(
      ({ findings }) => findings.map(({ message }) => message),
    );
  expect(await warnings()).toEqual([
    [expect.stringMatching(/^Another cluster uses .* can outlast its file/)],
    [expect.stringMatching(/^Another cluster uses .* may still need/)],
  ]);

  const outcomeOf = async spec =>
    (await planChange(['ours'], spec)).items[0].outcome;
  expect(await outcomeOf({ labels: { unrelated: 'yes' } })).toBe('changed');
  expect(await outcomeOf(range('10.50.0', 10, 19))).toBe('changed');
  expect(await outcomeOf(range('10.50.0', 10, 25))).toBe('refused');

  await write(fileOf('intruder', range('10.50.0', 21, 30), 'platform'));
  await viewWhen(refOf('ours'), isReady);
  expect((await blocked()).items).toEqual([]);
  expect(await warnings()).toEqual([[], []]);
});

it('counts a raw ClusterbookCluster while it exists', async () => {
  const raw = {
    apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
    kind: 'ClusterbookCluster',
    metadata: { name: 'raw' },
    spec: {
      clusterName: 'raw',
      skipReservation: true,
      preserveKubeconfigServer: true,
      ...reads('ours'),
      ...range('10.80.0', 1, 9).network,
    },
  };
  await sandbox.kubernetes.client.apply(raw);
  expect(
    (await viewWhen(refOf('ours'), clashes)).summary.explanation,
  ).toContain('Another ClusterbookCluster uses the Secret argocd/ours too.');
  expect((await plan('newcomer', range('10.80.0', 9, 10))).action).toBe(
    'refuse',
  );

  // An import changes nothing about it.
  const { items } = await backend.call(
    '/imports/plans',
    { names: ['raw'], owner: 'platform', namespace: 'team-platform' },
    PLATFORM,
  );
  expect(items[0].findings).toContainEqual(
    expect.objectContaining({ code: 'already-claimed', severity: 'warning' }),
  );

  await sandbox.kubernetes.client.delete(raw);
  await viewWhen(refOf('ours'), isReady);
});

it('blocks a pull request that a person opened, and not the cluster that it would rob', async () => {
  await write(fileOf('by-hand', reads('ours')), { newBranch: 'by-hand' });
  await git.openPullRequest(repo, { head: 'by-hand', title: 'By hand' });
  const { summary } = await viewWhen(refOf('by-hand'), () => true);
  expect(summary.diagnosis).toMatchObject({
    id: 'pull-request-clash',
    summary: expect.stringContaining(
      'The cluster ours uses the Secret argocd/ours too.',
    ),
  });
  expect((await backend.get(`/resources/${refOf('ours')}`)).summary.phase).toBe(
    'Ready',
  );
});
