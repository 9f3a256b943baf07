import {
  KINDS,
  argoCdCrds,
  borrowSandbox,
  installCrds,
  refTo,
  waitFor,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import { stringify } from 'yaml';
import { as, startBackend } from '../../__testUtils__/startBackend';

jest.setTimeout(120_000);

const KYVERNO = 'security.kyverno';
const PARENT = { shape: 'parent', env: 'dev' };

let sandbox;
let client;
let backend;

const apply = async (...manifests) => {
  for (const manifest of manifests.flat()) {
    await client.apply(manifest);
  }
};
const report = (state, options = {}) =>
  apply(writtenApplications('edge', KYVERNO, state, { ...PARENT, ...options }));

async function commit(name, spec, team = 'payments') {
  const manifest = {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: {
      name,
      namespace: `team-${team}`,
      annotations: { 'backstage.io/owner': team },
    },
    spec,
  };
  await sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, {
    files: { [`clusters/team-${team}/${name}.yaml`]: stringify(manifest) },
  });
}
const change = (kyverno, labels) =>
  commit('edge', { platform: { security: { kyverno } }, labels });

async function viewWhen(holds, name = 'edge') {
  const ref = `fleet/cluster-registration/team-payments/${name}`;
  let view;
  // This rereads Git.
  await backend?.get(`/changes/${ref}`);
  await waitFor(
    ref,
    async () => {
      view = await backend.get(`/resources/${ref}`);
      return view.summary && holds(view);
    },
    { timeoutMs: 30_000, intervalMs: 100 },
  ).catch(() => {
    throw new Error(JSON.stringify([view.summary, view.evidence.argoCd]));
  });
  return view;
}
const ready = ({ summary }) => summary.phase === 'Ready';
const blockedBy = id => view => view.summary.diagnosis?.id === id;
const registeredWith = labels => view =>
  (view.summary.registered || ready(view)) &&
  JSON.stringify(view.live.spec.labels) === JSON.stringify(labels);
const planLabel = request =>
  backend.post('/changes/plans', {
    patch: { spec: { labels: { tier: 'gold' } } },
    ...request,
  });
const start = async () =>
  (backend = await (
    await startBackend(sandbox, {
      target: {
        patience: { retry: '1s' },
        readers: ['service:auditor'],
        argoCdUrl:
          'https://argo.example.org/cd/applications/argocd/{namespace}',
      },
    })
  ).ready());

beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 0 });
  client = sandbox.kubernetes.client;
  await change(true, { env: 'dev' });
  await start();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

it('goes by the registration alone until Argo CD is installed', async () => {
  const view = await viewWhen(ready);
  expect(view.argoCd).toBeUndefined();
  expect(view.evidence.argoCdUnread).toBe('not-installed');

  expect(await backend.get('/resources?health=broken')).toMatchObject({
    matching: 0,
    unchecked: 1,
    complete: false,
  });
  expect((await planLabel({ filter: { health: ['broken'] } })).message).toMatch(
    /Argo CD is not read for edge/,
  );
  expect(
    (await planLabel({ filter: {}, waitFor: 'healthy' })).findings,
  ).toMatchObject([{ severity: 'error', code: 'components-unchecked' }]);

  expect((await planLabel({ filter: {} })).items[0].impact.unread).toBe(
    'not-installed',
  );

  await installCrds(client, argoCdCrds());
  const read = await viewWhen(blockedBy('component-not-selected'));
  expect(read.summary.registered).toBe(true);
  expect(read.argoCd).toMatchObject({
    connection: 'unknown',
    components: [{ id: KYVERNO, state: 'Missing' }],
  });
});

it('is ready once the child is healthy, and shows no Helm value', async () => {
  await apply(writtenSet(KYVERNO, 'parent'));
  await report('healthy', { version: '3.4.1' });
  const view = await viewWhen(ready);
  const argoCd = {
    connection: 'reachable',
    components: [{ id: KYVERNO, state: 'Healthy', version: '3.4.1' }],
  };
  expect(view.argoCd).toEqual(argoCd);
  expect((await backend.get('/resources')).items[0].argoCd).toEqual(argoCd);
  expect(
    view.evidence.argoCd.components[0].applications[0].children[0].url,
  ).toBe(
    'https://argo.example.org/cd/applications/argocd/edge.security-kyverno',
  );
  expect(JSON.stringify(view)).not.toContain('helm-value-never-shown');
});

it('is blocked by a child, in the list too, and recovers', async () => {
  await report('failed');
  const { summary } = await viewWhen(blockedBy('component-sync-failed'));
  expect(summary.diagnosis).toMatchObject({
    summary: 'Argo CD cannot sync Kyverno.',
    message: expect.stringContaining('denied the request'),
    components: [KYVERNO],
  });
  await waitFor(
    'the list',
    async () => (await backend.get('/resources?phase=Blocked')).matching,
  );
  const { items } = await planLabel({ filter: {}, waveSize: 1 });
  expect(items[0].findings).toContainEqual(
    expect.objectContaining({ code: 'blocked-already' }),
  );
  const selected = await planLabel({
    filter: { component: ['kyverno'], health: ['broken'] },
  });
  expect(selected.items).toMatchObject([{ ref: { name: 'edge' } }]);
  await report('healthy');
  await viewWhen(ready);
});

it('says what a request and a change do to the Applications, and has an unasked removal confirmed', async () => {
  const debugging = writtenSet(KYVERNO);
  debugging.metadata.name = 'debugging';
  debugging.spec.template.metadata.name = 'debugging-{{ .name }}';
  debugging.spec.generators = [
    { clusters: { selector: { matchLabels: { env: 'dev' } } } },
  ];
  await apply(debugging);
  const request = {
    name: 'fresh',
    owner: 'payments',
    spec: { labels: { env: 'dev' } },
  };
  const created = await waitFor('the set', async () => {
    const { impact } = await backend.post('/requests/plans', request);
    return impact.created[0];
  });
  expect(created).toEqual({
    set: 'debugging',
    applications: ['debugging-fresh'],
  });

  const toProd = { filter: {}, patch: { spec: { labels: { env: 'prod' } } } };
  const plan = await backend.post('/changes/plans', toProd);
  expect(plan.findings).toMatchObject([
    {
      code: 'unconfirmed',
      message: expect.stringContaining('ApplicationSet debugging'),
    },
  ]);
  expect(plan.items[0].impact).toMatchObject({
    removed: [{ applications: ['debugging-edge'], workloads: 'deleted' }],
    kept: [
      { applications: ['security-kyverno-edge'], reason: 'It reads env.' },
    ],
  });
  expect(JSON.stringify(plan)).not.toContain('helm-value-never-shown');
  expect((await backend.post('/changes', toProd)).message).toMatch(/debugging/);

  const { modes } = await backend.get(
    '/decommissions/fleet/cluster-registration/team-payments/edge',
  );
  expect(modes.find(({ id }) => id === 'deregister').effects).toEqual(
    expect.arrayContaining([
      {
        subject: 'When the components go',
        text: expect.stringMatching(/^Removes security-kyverno-edge /),
      },
      {
        subject: 'When the Secret goes',
        text: expect.stringMatching(
          /^Removes debugging-edge .* left running\.$/,
        ),
      },
    ]),
  );
  await client.delete(debugging);
});

it('waits for a change that the template reads, across a restart, and for no other', async () => {
  await change(true, { env: 'dev', note: 'a' });
  expect(ready(await viewWhen(registeredWith({ env: 'dev', note: 'a' })))).toBe(
    true,
  );

  const labels = { env: 'prod', note: 'a' };
  await change(true, labels);
  await viewWhen(registeredWith(labels));
  await backend.stop();
  await start();
  const view = await viewWhen(
    each => each.argoCd && registeredWith(labels)(each),
  );
  expect(view.summary.label).toBe('Installing');
  expect(view.argoCd.components[0].message).toMatch(/not taken up/);

  await report('healthy', { env: 'prod' });
  await viewWhen(ready);
});

it('waits until a component that is switched off has gone', async () => {
  await change(false, { env: 'prod' });
  const { summary } = await backend.get(
    '/resources/fleet/cluster-registration/team-payments/edge?refresh=true',
  );
  expect(summary.phase).toBe('Provisioning');
  const view = await viewWhen(registeredWith({ env: 'prod' }));
  expect(view.summary.phase).toBe('Provisioning');
  expect(view.argoCd.components).toMatchObject([{ state: 'Removing' }]);

  await client.delete(
    refTo(KINDS.application, 'security-kyverno-edge', 'argocd'),
  );
  const { evidence } = await viewWhen(ready);
  expect(evidence.argoCd.otherApplications).toMatchObject([
    { name: 'edge.security-kyverno' },
  ]);
});

it('names the file in the way of a sync only to those who may see it', async () => {
  await commit('theirs', {}, 'platform');
  await waitFor('theirs', () =>
    client.get(
      refTo(
        {
          apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
          kind: 'ClusterRegistration',
        },
        'theirs',
        'team-platform',
      ),
    ),
  );
  await sandbox.simulators.sync.stop();
  await commit('theirs', { hiddenTypo: 1 }, 'platform');
  await commit('innocent', {});
  const { GITEA_URL, GITEA_REPO } = sandbox.environment;
  const source = {
    repoURL: `${GITEA_URL}/${GITEA_REPO}.git`,
    targetRevision: 'main',
    path: 'clusters',
    directory: { recurse: true },
  };
  const message =
    'Failed to compare desired state to live state: failed to calculate diff: .spec.hiddenTypo: field not declared in schema';
  await apply({
    ...refTo(KINDS.application, 'fleet', 'argocd'),
    spec: { source },
    status: {
      sync: { status: 'Unknown', comparedTo: { source } },
      conditions: [{ type: 'ComparisonError', message }],
    },
  });

  const view = await viewWhen(blockedBy('not-synced'), 'innocent');
  expect(view.summary.diagnosis).toMatchObject({
    summary: expect.stringContaining(
      'fleet fails. Another team’s file is in the way.',
    ),
    nextStep: expect.stringContaining('what the Application fleet fails on'),
  });
  expect(JSON.stringify([view, await backend.get('/resources')])).not.toMatch(
    /hiddenTypo|theirs/,
  );

  const { summary } = await backend.get(
    '/resources/fleet/cluster-registration/team-payments/innocent',
    as.service('auditor'),
  );
  expect(summary.diagnosis.message).toBe(message);
  expect(summary.diagnosis.nextStep).toBe(
    'Mend or remove the file clusters/team-platform/theirs.yaml.',
  );
  expect(summary.diagnosis.summary).toContain(
    'clusters/team-platform/theirs.yaml',
  );
});
