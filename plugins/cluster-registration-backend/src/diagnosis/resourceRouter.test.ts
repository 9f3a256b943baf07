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
      patience: { retry: '1s', silence: '2s' },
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
