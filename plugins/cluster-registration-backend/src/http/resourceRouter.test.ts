import { mockServices } from '@backstage/backend-test-utils';
import {
  Faults,
  KINDS,
  refTo,
  startSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { as, startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(180_000);

const pathOf = (name, profile = 'cluster-registration') =>
  `/resources/fleet/${profile}/team-payments/${name}`;
const outline = ({ kind, outcome, children = [] }) => [
  `${kind} ${outcome}`,
  ...children.map(outline),
];

let sandbox;
let backend;

beforeAll(async () => {
  sandbox = await startSandbox({ portal: false, kubeconfigDelayMs: 0 });
  backend = await startBackend(sandbox, {
    target: {
      patience: { retry: '1s', silence: '2s', sync: '3s' },
      argoCdUrl:
        'https://argocd.example.org/applications/{namespace}?name={name}',
    },
  });
  await backend.ready();
});

afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

const answerWhen = (name, holds) =>
  waitFor(`the state of ${name}`, async () => {
    const answer = await backend.get(pathOf(name));
    return holds(answer) && answer;
  });

it('links to Argo CD, says what the caller may do, and when the file came', async () => {
  const answer = await answerWhen('checkout-prod', ({ origin }) => origin);
  expect(answer).toMatchObject({
    summary: { phase: 'Ready' },
    argoCdUrl:
      'https://argocd.example.org/applications/team-payments?name=checkout-prod',
    may: { change: true, decommission: true },
  });
  expect(answer.origin).toEqual({ mergedAt: expect.any(String) });

  const proposed = await backend.get(pathOf('refunds-staging'));
  expect(proposed).toMatchObject({
    may: { change: false, decommission: false },
    origin: { pullRequest: { number: 1 }, openedAt: expect.any(String) },
  });
  expect(proposed.argoCdUrl).toBeUndefined();
});

it('holds a long poll until the resource changes, and ends it at a shutdown', async () => {
  const path = pathOf('ledger-staging');
  const allow = { result: 'ALLOW' };
  const policy = mockServices.permissions.mock({
    authorizeConditional: jest.fn(async asked => asked.map(() => allow)),
  });
  const other = await startBackend(sandbox, { permissions: policy.factory });
  const mark = async value => {
    const { live } = await backend.get(path);
    await sandbox.kubernetes.client.patch(
      refTo(live, 'ledger-staging', 'team-payments'),
      { metadata: { annotations: { mark: value } } },
    );
  };
  /** Resolves once the backend has the request. */
  async function poll() {
    const { version } = await other.get(path);
    policy.authorizeConditional.mockClear();
    const answer = fetch(
      `${other.url}/api/cluster-registration${path}?after=${version}`,
      { headers: as.ci },
    );
    await waitFor(
      'the request',
      async () => policy.authorizeConditional.mock.calls.length,
    );
    return { answer };
  }
  try {
    await other.ready();
    await waitFor('it to settle', async () => {
      const { origin, item, summary } = await other.get(path);
      return origin && item && summary.phase === 'Ready';
    });
    const changed = await poll();
    await mark('1');
    const { live } = await (await changed.answer).json();
    expect(live.metadata.annotations.mark).toBe('1');

    const revoked = await poll();
    allow.result = 'DENY';
    await mark('2');
    expect((await revoked.answer).status).toBe(403);
    allow.result = 'ALLOW';

    const last = await poll();
    await other.stop();
    const { status, headers } = await last.answer;
    expect([status, headers.get('connection')]).toEqual([200, 'close']);
  } finally {
    await other.stop();
  }
  const refused = await backend.get(`${path}?after=x`, as.user('platform'));
  expect(refused.code).toBe(403);
  expect((await backend.get(`${path}?after=a&after=b`)).code).toBe(400);
});

it('brings the list to a verdict that no event announces, and back', async () => {
  const listed = id =>
    waitFor(`the list to say ${id}`, async () => {
      const { items } = await backend.get('/resources');
      const { summary } = items.find(({ ref }) => ref.name === 'fraud-scoring');
      return (summary.diagnosis?.id ?? summary.phase) === id;
    });
  await listed('kubeconfig-missing');
  const faults = new Faults(sandbox);
  await faults.produce('operator-not-running');
  await listed('operator-not-running');
  await faults.mend('operator-not-running');
  await listed('kubeconfig-missing');
  expect(
    (await backend.get(pathOf('fraud-scoring'))).summary.diagnosis,
  ).toMatchObject({
    certainty: 'likely',
    nextStep: expect.stringContaining('argocd/fraud-scoring'),
  });
});

it('notices a frozen API server and Git host, and keeps every verdict', async () => {
  const list = async () => {
    const { items, outages } = await backend.get('/resources');
    return {
      verdicts: items.map(
        ({ summary }) => summary.diagnosis?.id ?? summary.phase,
      ),
      down: outages.map(({ source }) => source).join(),
    };
  };
  // Patience is shorter here than it takes to notice a freeze, so nothing may be under way.
  const before = await waitFor('the fleet to settle', async () => {
    const now = await list();
    const moving = [
      'Merged',
      'Provisioning',
      'controller-silent',
      'operator-not-running',
    ];
    return !now.verdicts.some(each => moving.includes(each)) && now;
  });
  const pids = [
    sandbox.kubernetes.servers.apiServer.pid,
    sandbox.gitea.server.pid,
  ];
  const until = down =>
    waitFor(
      `outages of "${down}"`,
      async () => {
        const now = await list();
        return now.down === down && now;
      },
      { timeoutMs: 25_000 },
    );
  pids.forEach(pid => process.kill(pid, 'SIGSTOP'));
  try {
    expect((await until('git,kubernetes')).verdicts).toEqual(before.verdicts);
    expect(await backend.get(pathOf('checkout-prod'))).toMatchObject({
      unreachable: ['git', 'kubernetes'],
      failingSince: expect.any(String),
    });
  } finally {
    pids.forEach(pid => process.kill(pid, 'SIGCONT'));
  }
  expect(await until('')).toEqual(before);
});

describe('the chain', () => {
  const chainOf = (name, profile?, caller?) =>
    backend.get(`${pathOf(name, profile)}/chain`, caller);

  it('leads from the XR to the ClusterbookCluster, without any manifest', async () => {
    const { root, yaml } = await chainOf('checkout-prod');
    expect(outline(root)).toEqual([
      'ClusterRegistration found',
      ['Object found', ['ClusterbookCluster found']],
    ]);
    const [object] = root.children;
    expect(object.events.items).toMatchObject([
      { reason: 'CreatedExternalResource' },
    ]);
    expect(object.children[0]).toMatchObject({
      conditions: [{ type: 'Ready', reason: 'Reconciled' }],
      events: { outcome: 'found', items: [] },
    });
    expect(JSON.stringify(root)).not.toMatch(/manifest|kubeconfigSecretRef/);
    expect(yaml).toContain('name: checkout-prod');
    expect(yaml).not.toContain('managedFields');
  });

  it('goes through nested XRs', async () => {
    const { root } = await chainOf('wallet-dev', 'cluster');
    expect(outline(root)).toEqual(
      expect.arrayContaining([
        ['RancherCluster found', ['Workspace found']],
        [
          'ClusterRegistration found',
          ['Object found', ['ClusterbookCluster found']],
        ],
      ]),
    );
  });

  it('is refused to another team, and absent before the sync', async () => {
    expect(
      (await chainOf('checkout-prod', undefined, as.user('platform'))).code,
    ).toBe(403);
    expect((await chainOf('refunds-staging')).root.outcome).toBe('absent');
  });

  it('opens no Secret and nobody else’s resource, and tells forbidden from absent', async () => {
    await sandbox.simulators.compose.stop();
    const { root } = await chainOf('ledger-staging');
    const resourceRefs = [
      { ...KINDS.secret, name: 'rancher-credentials' },
      { ...KINDS.object, name: 'checkout-prod-registration' },
      { ...KINDS.object, name: 'gone' },
      { apiVersion: 'v1', kind: 'ConfigMap', name: 'settings' },
      { ...KINDS.object, name: '../../secrets/a' },
    ];
    await sandbox.kubernetes.client.patch(
      refTo(root, root.name, root.namespace),
      {
        spec: { crossplane: { resourceRefs } },
      },
    );
    await answerWhen(
      'ledger-staging',
      ({ live }) => live.spec.crossplane.resourceRefs.length > 1,
    );
    expect(outline((await chainOf('ledger-staging')).root)).toEqual([
      'ClusterRegistration found',
      ['Secret withheld'],
      ['Object withheld'],
      ['Object absent'],
      ['ConfigMap forbidden'],
    ]);
  });
});

it('tells a file that was removed from one that never was, also after a restart', async () => {
  await sandbox.simulators.sync.stop();
  await sandbox.kubernetes.client.apply({
    ...refTo(
      {
        apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
        kind: 'ClusterRegistration',
      },
      'by-hand',
      'team-payments',
    ),
    spec: {},
  });
  await sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, {
    files: { 'clusters/team-payments/checkout-prod.yaml': null },
  });
  // Nothing polls here, but a request reads Git.
  await backend.request({ name: 'build-farm', namespace: 'team-payments' });
  const phaseOf = ({ summary }) => summary.diagnosis?.id ?? summary.phase;
  await answerWhen('checkout-prod', each => phaseOf(each) === 'not-pruned');

  await backend.stop();
  backend = await startBackend(sandbox, {
    target: { patience: { retry: '1s' } },
  });
  await backend.ready();
  await answerWhen(
    'checkout-prod',
    each => phaseOf(each) === 'Decommissioning',
  );
  const { summary, evidence } = await backend.get(pathOf('by-hand'));
  expect(evidence.noFile).toBe('unexplained');
  expect(summary.warnings).toMatchObject([{ id: 'not-in-git' }]);
  const part = await backend.get(pathOf('wallet-dev'));
  expect(part.live).toBeDefined();
  expect(part.evidence.noFile).toBeUndefined();
});

// Last, as the other backend may notice the outage too.
it('does not say that a cluster waits to be applied before it has read the API server', async () => {
  const { pid } = sandbox.kubernetes.servers.apiServer;
  let fresh;
  const listed = async () =>
    (await fresh.get('/resources')).items.find(
      ({ ref }) => ref.name === 'fraud-scoring',
    )?.summary;
  process.kill(pid, 'SIGSTOP');
  try {
    fresh = await startBackend(sandbox);
    const summary = await waitFor('its row', listed);
    expect(summary).toMatchObject({
      label: 'Unknown',
      unread: true,
      explanation: expect.stringContaining('not known'),
    });
    expect((await fresh.get(pathOf('fraud-scoring'))).summary.label).toBe(
      'Unknown',
    );
    process.kill(pid, 'SIGCONT');
    await waitFor('its state', async () => (await listed()).phase !== 'Merged');
  } finally {
    process.kill(pid, 'SIGCONT');
    await fresh?.stop();
  }
});
