/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["expect*"] }] */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { eventually } from './__testUtils__/eventually';
import { SYNC_CONTRACT } from './contract/syncContract';
import { KINDS, refTo } from './kubernetes/kinds';
import { KubernetesClient } from './kubernetes/KubernetesClient';
import type { ResourceRef } from './kubernetes/types';
import type { Sandbox } from './Sandbox';
import { startSandbox } from './startSandbox';

// One sandbox serves all these tests, because starting it takes longer than they do.
jest.setTimeout(240_000);

const XR = {
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
};
const CB = 'clusterbook.stuttgart-things.com';

let sandbox: Sandbox;
let client: KubernetesClient;

beforeAll(async () => {
  sandbox = await startSandbox({ portal: false, kubeconfigDelayMs: 100 });
  client = sandbox.kubernetes.client;
});
afterAll(() => sandbox?.stop());

const xr = (name: string, spec = {}, namespace = 'team-payments') => ({
  ...refTo(XR, name, namespace),
  spec,
});
const cluster = (name: string) => refTo(KINDS.clusterbookCluster, name);
const argoSecret = (name: string) =>
  refTo(KINDS.secret, `cluster-${name}`, 'argocd');
const conditions = (...wanted: object[]) => ({
  status: {
    conditions: expect.arrayContaining(
      wanted.map(each => expect.objectContaining(each)),
    ),
  },
});
const expectSoon = (ref: ResourceRef, shape: object) =>
  eventually(async () => expect(await client.get(ref)).toMatchObject(shape));
const expectGone = (ref: ResourceRef) =>
  eventually(async () => expect(await client.get(ref)).toBeUndefined());
const expectLogged = (name: string, text: string) =>
  eventually(async () =>
    expect(
      readFileSync(join(sandbox.logDirectory, `${name}.log`), 'utf8'),
    ).toContain(text),
  );
const commit = (files: Record<string, string | null>) =>
  sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, { files });
const REGISTERED = { status: { registered: true } };

describe('the seeded sandbox', () => {
  it('holds clusters in mixed states, none with a doubtful choice of components', async () => {
    const fleet = await client.list(XR);
    expect(
      fleet.map(each => [
        each.metadata.name,
        each.status?.reason,
        each.status?.ip,
      ]),
    ).toEqual([
      ['checkout-prod', 'Registered', '10.31.104.5'],
      ['fraud-scoring', 'WaitingForOperator', undefined],
      ['ledger-staging', 'Registered', expect.stringMatching(/^10\.31\.103\./)],
      ['wallet-dev', 'Registered', expect.stringMatching(/^10\.31\.103\./)],
      ['build-farm', 'Registered', expect.stringMatching(/^10\.31\.103\./)],
      ['kind-workshop', 'Registered', undefined],
      ['legacy-reports', 'ExistingSecretNotFound', expect.any(String)],
    ]);
    for (const each of fleet) {
      expect(each).toMatchObject(
        conditions({ type: 'ComponentsValid', status: 'True' }),
      );
    }
  });

  it("registers the bot's proposed cluster once a person merges it", async () => {
    const { repo } = sandbox.state.gitea;
    const [pull] = await sandbox.gitea.client.listPullRequests(repo);
    expect(pull.user.login).toBe(sandbox.environment.GITEA_USERNAME);
    expect((await fetch(pull.html_url)).status).toBe(200);

    await sandbox.gitea.client.mergePullRequest(repo, pull.number);

    const ready = conditions({ type: 'Ready', status: 'True' }).status;
    await expectSoon(xr('refunds-staging'), {
      status: { ...ready, fqdn: '*.refunds-staging.example.org' },
    });
    expect(
      (await client.get(argoSecret('refunds-staging')))?.metadata.labels,
    ).toMatchObject({
      'storage-platform/openebs': 'true',
      'storage-platform/longhorn': 'false',
    });
  });

  it('lets the backend read what it needs, and the proxy nothing', async () => {
    const { KUBERNETES_PROXY_TOKEN, BACKEND_KUBECONFIG } = sandbox.environment;
    const backendToken = parse(readFileSync(BACKEND_KUBECONFIG, 'utf8'))
      .users[0].user.token;
    const rights = async (token: string) => {
      const identity = new KubernetesClient({ ...client.connection, token });
      await expect(identity.apply(xr('written'))).rejects.toMatchObject({
        status: 403,
      });
      const readable = await Promise.all(
        [XR, ...Object.values(KINDS)].map(kind =>
          identity.list(kind).then(
            () => [kind.kind],
            () => [],
          ),
        ),
      );
      return readable.flat();
    };
    expect(await rights(KUBERNETES_PROXY_TOKEN)).toEqual([]);
    expect(await rights(backendToken)).toEqual([
      'ClusterRegistration',
      'Namespace',
      'ClusterbookCluster',
      'ClusterbookProviderConfig',
      'ClusterProviderConfig',
      'EnvironmentConfig',
      'Composition',
    ]);
  });
});

describe('the sync simulator', () => {
  // e2e/argocd/sync.test.ts holds the real Argo CD to the same.
  it.each(SYNC_CONTRACT.map(({ title, run }) => [title, run]))('%s', (_, run) =>
    expect(run(sandbox)).resolves.toBeUndefined(),
  );
});

describe('compose', () => {
  const configMap = (name: string, value: string) => ({
    ...refTo({ apiVersion: 'v1', kind: 'ConfigMap' }, name, 'default'),
    data: { value },
  });
  const object = (
    name: string,
    managementPolicies: string[],
    value: string,
  ) => ({
    ...refTo(KINDS.object, name, 'default'),
    spec: {
      managementPolicies,
      watch: true,
      forProvider: { manifest: configMap(name, value) },
    },
  });

  it('changes a resource only with Update, and then by force', async () => {
    const theirs = await client.apply(configMap('policies', 'theirs'));
    const ours = await client.apply(
      object('policies', ['Observe', 'Create'], 'ours'),
    );
    await expectSoon(ours, conditions({ type: 'Synced', status: 'True' }));
    expect((await client.get(theirs))?.data).toEqual({ value: 'theirs' });

    await client.apply(
      object('policies', ['Observe', 'Create', 'Update'], 'ours'),
    );
    await expectSoon(theirs, { data: { value: 'ours' } });
  });

  it.each([
    [['Observe'], 'observe failed: external resource does not exist'],
    [['Observe', 'Update', 'Delete'], 'not supported'],
  ])('reports why %j cannot work', async (policies, cause) => {
    const applied = await client.apply(
      object(`fails-${policies.length}`, policies, 'x'),
    );
    await expectSoon(
      applied,
      conditions({
        reason: 'ReconcileError',
        message: expect.stringContaining(cause),
      }),
    );
  });

  it('deregisters a deleted registration only if it allows Delete', async () => {
    const kept = xr('kept');
    const removed = xr('removed', {
      managementPolicies: ['Observe', 'Create', 'Update', 'Delete'],
    });
    for (const each of [kept, removed]) {
      await client.apply(each);
      await expectSoon(each, REGISTERED);
      await client.delete(each);
    }
    await expectGone(cluster('removed'));
    await expectGone(argoSecret('removed'));
    await expectGone(kept);
    expect(await client.get(argoSecret('kept'))).toBeDefined();
  });

  it('shows a missing provider config, and recovers when it appears', async () => {
    const waiting = await client.apply(
      xr('remote', { providerConfigRef: 'remote' }),
    );
    await expectSoon(waiting, {
      status: {
        reason: 'SyncFailed',
        message: expect.stringContaining('"remote" not found'),
      },
    });
    await client.apply({
      ...refTo(KINDS.clusterProviderConfig, 'remote'),
      spec: { credentials: { source: 'InjectedIdentity' } },
    });
    await expectSoon(waiting, REGISTERED);
  });

  it('leaves a paused registration alone', async () => {
    const annotate = (paused: string | null) => ({
      annotations: { 'crossplane.io/paused': paused },
    });
    const paused = xr('paused');
    await client.apply({
      ...paused,
      metadata: { ...paused.metadata, ...annotate('true') },
    });
    await expectSoon(paused, conditions({ reason: 'ReconcilePaused' }));
    expect(await client.get(cluster('paused'))).toBeUndefined();

    await client.patch(paused, { metadata: annotate(null) });
    await expectSoon(paused, REGISTERED);
  });
});

describe('operator', () => {
  const raw = (name: string, spec: object = {}) => ({
    ...cluster(name),
    spec: {
      clusterName: name,
      networkKey: '10.31.103',
      providerConfigRef: { name: 'default' },
      kubeconfigSecretRef: { name: 'access', namespace: name, key: 'value' },
      ...spec,
    },
  });

  it.each([
    [{ existingSecretRef: { name: 'a', namespace: 'b' } }, 'set one of'],
    [{ providerConfigRef: {} }, 'needs providerConfigRef'],
    [
      { networkKey: undefined, skipReservation: false, clusterType: 'rke2' },
      'without networkKey',
    ],
    [
      {
        networkKey: undefined,
        clusterType: 'kind',
        preserveKubeconfigServer: false,
      },
      'must be true',
    ],
    [{ lbRange: { start: '10.0.0.1' } }, 'either count'],
  ])('refuses %j', async (spec, message) => {
    await expect(client.apply(raw('invalid', spec))).rejects.toThrow(message);
  });

  it('says nothing while a pool is full, and goes on when there is room', async () => {
    sandbox.clusterbook.setPool('10.31.200', 0);
    await client.apply(raw('crowded', { networkKey: '10.31.200' }));
    await expectLogged('operator', 'The pool 10.31.200 is full');
    expect((await client.get(cluster('crowded')))?.status).toBeUndefined();

    sandbox.clusterbook.setPool('10.31.200', 1);
    await expectSoon(cluster('crowded'), { status: { ip: '10.31.200.5' } });
  });

  it('says nothing while a kubeconfig is missing, and goes on when it arrives', async () => {
    expect(
      (await client.get(cluster('fraud-scoring')))?.status,
    ).toBeUndefined();
    await sandbox.simulators.kubeconfigs.supply('fraud-scoring');
    await expectSoon(xr('fraud-scoring'), REGISTERED);
  });

  it('never takes a label off the Argo CD Secret', async () => {
    await client.apply(raw('labelled', { labels: { first: 'a' } }));
    await expectSoon(argoSecret('labelled'), {
      metadata: { labels: { first: 'a' } },
    });
    await client.apply(raw('labelled', { labels: { second: 'b' } }));
    await expectSoon(argoSecret('labelled'), {
      metadata: { labels: { first: 'a', second: 'b' } },
    });
  });

  it('enriches an existing Secret under its prefix, and undoes that', async () => {
    const existingSecretRef = { name: 'cluster-existing', namespace: 'argocd' };
    const before = await client.get(argoSecret('existing'));
    await client.apply(
      raw('enriched', {
        kubeconfigSecretRef: undefined,
        existingSecretRef,
        labels: { env: 'dev' },
      }),
    );
    await expectSoon(before!, {
      metadata: { labels: { [`${CB}/env`]: 'dev' } },
      data: before?.data,
    });

    await client.delete(cluster('enriched'));
    await expectGone(cluster('enriched'));
    expect((await client.get(before!))?.metadata.labels).toEqual(
      before?.metadata.labels,
    );
  });
});

describe('after an outage', () => {
  it('catches up with what was merged while the API server was down', async () => {
    const { apiServer } = sandbox.kubernetes.servers;
    await apiServer.stop();
    await commit({ 'late.yaml': stringify(xr('late')) });
    await apiServer.start();
    await expectSoon(xr('late'), REGISTERED);
  });
});
