import {
  BUILT_IN_KINDS,
  buildProfile,
  rbacFor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  argoCdCrds,
  borrowSandbox,
  waitFor,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { as, startBackend } from '../../__testUtils__/startBackend';

jest.setTimeout(120_000);

const example = id =>
  parse(
    readFileSync(
      join(__dirname, `../../../../../examples/profiles/${id}.yaml`),
      'utf8',
    ),
  );
const sveltos = example('sveltos-cluster');
const text = { type: 'string' };
// As much of it as the profile uses.
const sveltosCrd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'sveltosclusters.lib.projectsveltos.io' },
  spec: {
    group: 'lib.projectsveltos.io',
    scope: 'Namespaced',
    names: { kind: 'SveltosCluster', plural: 'sveltosclusters' },
    versions: [
      {
        name: 'v1beta1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: {
            type: 'object',
            properties: {
              spec: { type: 'object', properties: { kubeconfigName: text } },
              status: {
                type: 'object',
                properties: {
                  ready: { type: 'boolean' },
                  connectionStatus: text,
                  failureMessage: text,
                  version: text,
                },
              },
            },
          },
        },
      },
    ],
  },
};

const folder = mkdtempSync(join(tmpdir(), 'label-maps-'));
const KYVERNO = 'security.kyverno';
const [payments, platform] = [as.user('payments'), as.user('platform')];
let sandbox;
let client;
let backend;

async function viewWhen(ref, holds, headers = payments) {
  let view;
  await waitFor(
    ref,
    async () => {
      view = await backend.get(`/resources/${ref}`, headers);
      return view.summary && holds(view);
    },
    { timeoutMs: 30_000, intervalMs: 100 },
  ).catch(() => {
    throw new Error(JSON.stringify([view.message, view.summary, view.argoCd]));
  });
  return view;
}

async function merge({ pullRequests, message }) {
  expect(message).toBeUndefined();
  const number = Number(pullRequests[0].url.split('/').pop());
  await sandbox.gitea.client.mergePullRequest(sandbox.state.gitea.repo, number);
}

const applyAll = (...manifests) =>
  Promise.all(manifests.flat().map(each => client.apply(each)));
const errorsOf = ({ findings }) =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message);

beforeAll(async () => {
  sandbox = await borrowSandbox({
    seed: false,
    kubeconfigDelayMs: 0,
    manifests: [
      ...argoCdCrds(),
      sveltosCrd,
      ...rbacFor(sveltos, buildProfile(sveltos, sveltosCrd, BUILT_IN_KINDS)),
    ],
  });
  client = sandbox.kubernetes.client;
  const bridge = example('gitops-bridge');
  const file = join(folder, 'components.yaml');
  writeFileSync(
    file,
    stringify({
      groups: {
        security: {
          components: { kyverno: { label: 'security-platform/kyverno' } },
        },
      },
    }),
  );
  const profiles = [
    sveltos,
    {
      ...bridge,
      presets: [],
      components: { ...bridge.components, catalogue: undefined, file },
    },
  ];
  backend = await startBackend(sandbox, {
    config: {
      clusterRegistration: { profiles, pollInterval: { milliseconds: 300 } },
    },
  });
  await waitFor('the profiles', async () =>
    (await backend.get('/profiles')).items.every(({ type }) => type),
  );
  await backend.ready();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
  rmSync(folder, { recursive: true });
});

it('takes a SveltosCluster through a request, the fleet and a bulk change, and claims no health', async () => {
  const ref = 'fleet/sveltos-cluster/team-payments/shop';
  const request = {
    name: 'shop',
    namespace: 'team-payments',
    profile: 'sveltos-cluster',
    preset: 'guarded',
  };
  await merge(
    await backend.request({ ...request, labels: { env: 'dev' } }, payments),
  );
  const { live } = await viewWhen(ref, view => view.live);
  expect(live.metadata.labels).toMatchObject({
    env: 'dev',
    'addons.example.org/kyverno': 'true',
    'addons.example.org/policies': 'true',
  });

  await client.patchStatus(live, { ready: true, connectionStatus: 'Healthy' });
  const connected = await viewWhen(
    ref,
    ({ summary }) => summary.phase === 'Ready',
  );
  expect(connected.summary.label).toBe('Connected');
  expect(connected.argoCd).toBeUndefined();

  const filter = { component: ['policies'] };
  const plan = more =>
    backend.post('/changes/plans', { filter, ...more }, payments);
  const off = { patch: { components: { policies: false } } };
  expect(
    errorsOf(
      (await plan({ patch: { components: { kyverno: false } } })).items[0],
    ),
  ).toEqual(['Policies needs Kyverno, which is off.']);
  expect((await plan({ ...off, waitFor: 'healthy' })).findings).toContainEqual(
    expect.objectContaining({ code: 'components-unchecked' }),
  );
  const byLabel = { label: ['addons.example.org/policies=true'] };
  expect(
    (await plan({ ...off, filter: byLabel, waveSize: 1 })).message,
  ).toContain('could drop out');
  const { items } = await plan(off);
  expect(items[0].consequences).toMatchObject([
    { severity: 'destructive', code: 'workloads-deleted' },
  ]);
  expect(JSON.stringify(items[0].consequences)).not.toContain('Argo');
  await merge(
    await backend.post('/changes', { filter, ...off, confirm: true }, payments),
  );
  await viewWhen(
    ref,
    view => !view.live.metadata.labels['addons.example.org/policies'],
  );

  await client.patchStatus(live, {
    connectionStatus: 'Down',
    failureMessage: 'no route',
  });
  await viewWhen(
    ref,
    ({ summary }) => summary.diagnosis?.id === 'connection-down',
  );
});

describe('clusters in Argo CD’s namespace', () => {
  const ref = 'fleet/gitops-bridge/_/edge';
  const spoke = { name: 'edge', profile: 'gitops-bridge' };
  const applications = view =>
    view.argoCd?.components.flatMap(each => each.applications) ?? [];

  it('refuses a name that Argo CD or another ExternalSecret has, and lists neither', async () => {
    await applyAll(
      writtenSet(KYVERNO),
      writtenApplications('outsider', KYVERNO, 'healthy'),
      {
        apiVersion: 'external-secrets.io/v1',
        kind: 'ExternalSecret',
        metadata: {
          name: 'repository',
          namespace: 'argocd',
          annotations: { 'backstage.io/owner': 'payments' },
        },
        spec: {
          secretStoreRef: { name: 'none' },
          target: { name: 'repository' },
          data: [],
        },
      },
    );
    const refusal = async name =>
      errorsOf(await backend.plan({ ...spoke, name }, payments)).join();
    await waitFor(
      'both',
      async () => (await refusal('outsider')) && refusal('repository'),
    );
    expect(await refusal('outsider')).toContain(
      'Argo CD has Applications for a cluster of that name',
    );
    expect(await refusal('repository')).toContain('it runs as something else');
    expect(
      (await backend.get('/resources?profile=gitops-bridge', payments)).items,
    ).toEqual([]);
  });

  it('shows each to its owner alone, and keeps its name from every kind', async () => {
    const spec = {
      target: {
        template: { metadata: { labels: { 'security-platform': 'true' } } },
      },
    };
    await merge(
      await backend.request(
        { ...spoke, spec, components: { kyverno: true } },
        payments,
      ),
    );
    await viewWhen(ref, ({ live }) => live?.status?.binding);
    await applyAll(writtenApplications('edge', KYVERNO, 'healthy'));
    expect(
      (await viewWhen(ref, view => applications(view).length)).argoCd
        .components,
    ).toMatchObject([{ id: KYVERNO }]);
    expect((await backend.get(`/resources/${ref}`, platform)).code).toBe(403);
    for (const profile of ['gitops-bridge', 'cluster-registration']) {
      expect(
        errorsOf(
          await backend.plan(
            { name: 'edge', owner: 'platform', profile },
            platform,
          ),
        ).join(),
      ).toContain('already taken');
    }
  });

  it('shows the Applications of a name that a commit took twice for neither', async () => {
    const twin = {
      apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
      kind: 'ClusterRegistration',
      metadata: {
        name: 'edge',
        namespace: 'team-platform',
        annotations: { 'backstage.io/owner': 'platform' },
      },
      spec: { platform: { security: { kyverno: true } } },
    };
    const isContested = view =>
      view.argoCd?.components[0].message?.includes('shown for neither');
    await client.apply(twin);
    const views = [
      await viewWhen(ref, isContested),
      await viewWhen(
        'fleet/cluster-registration/team-platform/edge',
        isContested,
        platform,
      ),
    ];
    expect(views.map(applications)).toEqual([[], []]);
    await client.delete(twin);
    await viewWhen(ref, view => applications(view).length);
  });
});
