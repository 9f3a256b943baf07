import {
  REGISTRATION_OWNER_ANNOTATION as OWNER,
  REGISTRATION_REASONS,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import merge from 'lodash/merge';
import omit from 'lodash/omit';
import {
  environmentConfig,
  observing,
  registered,
  registration,
  useComposition,
} from '../../__testUtils__/registration';
import { readDefaultCatalogue } from '../../generate/catalogueFiles';
import { composition } from './composition';

const compose = useComposition();

const ALL = ['Observe', 'Create', 'Update', 'Delete'];
const POOL = { network: { key: '10.31.103' } };
const VAULT = {
  server: 'https://vault.example.org',
  pkiPath: 'pki/sign/web',
  tokenSecret: 'token',
};
const VAULT_PKI = {
  platform: {
    network: { certManagerInstall: true, certManagerVaultPki: true },
  },
};
const environment = (data = POOL) => [environmentConfig(data)];

const raw = (spec = {}, metadata = {}) =>
  registered({
    apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
    kind: 'ClusterbookCluster',
    metadata: { name: 'edge', ...metadata },
    spec: {
      clusterName: 'edge',
      networkKey: '10.31.101',
      providerConfigRef: { name: 'lab' },
      kubeconfigSecretRef: { name: 'edge', namespace: 'argocd' },
      ...spec,
    },
  });

/** The second pass: the first emitted the Object, and the provider has found `live`. */
async function meet(spec, live, configs = environment()) {
  const first = await compose(registration(spec), configs);
  return compose(registration(spec), configs, observing(first.object, live));
}

/** Registers a cluster. `next` runs one more pass on it. */
async function running(spec = {}, configs = environment()) {
  const live = registered(
    (await compose(registration(spec), configs)).manifest,
  );
  const result = await meet(spec, live, configs);
  const next = (
    nextSpec,
    nextConfigs = configs,
    nextLive = live,
    synced = undefined,
  ) =>
    compose(
      registration(nextSpec, { status: result.status }),
      nextConfigs,
      observing(result.object, nextLive, synced),
    );
  return { ...result, live, next };
}

describe('a new registration', () => {
  it('may only observe and create, whatever it asks for', async () => {
    const result = await compose(
      registration({ managementPolicies: ALL }),
      environment(),
    );
    expect(result.object.spec).toMatchObject({
      managementPolicies: ['Observe', 'Create'],
      readiness: { policy: 'DeriveFromObject' },
      watch: true,
    });
    expect(result.manifest.metadata.annotations).toEqual({
      [OWNER]: 'team-a/edge',
    });
    expect(result).toMatchObject({
      ready: false,
      status: { registered: false, reason: 'Creating' },
    });
  });

  it('says what a silent operator may be waiting for, and lets the pool be mended', async () => {
    const { manifest } = await compose(registration(), environment());
    const waiting = await meet({}, manifest);
    expect(waiting.status).toEqual({
      registered: false,
      reason: 'WaitingForOperator',
      message: expect.stringMatching(/Secret argocd\/edge .* pool 10\.31\.103/),
    });

    const mended = await meet({ network: { key: '10.31.104' } }, manifest);
    expect(mended.policies).toContain('Update');
    expect(mended.manifest.spec.networkKey).toBe('10.31.104');
  });

  it("becomes ready with the operator's facts", async () => {
    const result = await running();
    expect(result.ready).toBe(true);
    expect(result.status).toMatchObject({
      registered: true,
      reason: 'Registered',
      ip: '10.31.103.7',
      fqdn: '*.edge.example.org',
      zone: 'example.org',
      secretName: 'cluster-edge',
      kubeconfigHash: 'sha256:0a',
    });
    expect(result.condition('Registered').status).toBe('True');

    const range = { lbRangeStart: '10.0.0.1', lbRangeStop: '10.0.0.9' };
    const { status } = await result.next(
      {},
      environment(),
      merge({}, result.live, { status: range }),
    );
    expect(status.lbRange).toEqual({ start: '10.0.0.1', stop: '10.0.0.9' });
  });
});

describe('ownership', () => {
  it.each([
    [['Observe']],
    [['Observe', 'Create']],
    [['Observe', 'Update']],
    [['Observe', 'Delete']],
    [ALL],
  ])('grants its owner %j', async managementPolicies => {
    expect((await running({ managementPolicies })).policies).toEqual(
      managementPolicies,
    );
  });

  it('does not grant Delete unasked', async () => {
    expect((await running()).policies).toEqual(['Observe', 'Create', 'Update']);
  });

  it.each([
    [
      'another namespace',
      true,
      { annotations: { [OWNER]: 'team-b/edge' } },
      'OwnedByOther',
      'team-b/edge',
    ],
    [
      'a controller',
      true,
      { ownerReferences: [{ kind: 'Vcluster', name: 'v', controller: true }] },
      'OwnedByOther',
      'Vcluster v',
    ],
    ['a raw resource', false, {}, 'AlreadyExists', 'spec.adopt'],
  ])('leaves the name to %s', async (_, adopt, metadata, reason, words) => {
    const result = await meet(
      { adopt, managementPolicies: ALL },
      raw({}, metadata),
    );
    expect(result.policies).toEqual(['Observe', 'Create']);
    expect(result.ready).toBe(false);
    expect(result.status).toEqual({
      registered: false,
      reason,
      message: expect.stringContaining(words),
    });
  });

  it('gives up Update and Delete when the owner changes', async () => {
    const spec = { managementPolicies: ALL };
    const { live, next } = await running(spec);
    const result = await next(
      spec,
      environment(),
      merge({}, live, {
        metadata: { annotations: { [OWNER]: 'team-b/edge' } },
      }),
    );
    expect(result).toMatchObject({
      policies: ['Observe', 'Create'],
      ready: false,
      status: { registered: false },
    });
  });

  it.each([
    ['another pool', environment()],
    ['no pool', []],
  ])(
    'adopts with the live pool when the environment has %s',
    async (_, configs) => {
      const result = await meet({ adopt: true }, raw(), configs);
      expect(result.policies).toEqual(['Observe', 'Create', 'Update']);
      expect(result.manifest.spec).toMatchObject({
        networkKey: '10.31.101',
        providerConfigRef: { name: 'lab' },
      });
      expect(result).toMatchObject({
        ready: false,
        status: { registered: false, reason: 'Adopting' },
      });
    },
  );

  it.each([
    ['spec.network.key must be 10.31.101', POOL, {}],
    [
      'spec.network.providerConfig must be lab',
      { network: { providerConfig: 'other' } },
      {},
    ],
    [
      'spec.network.skipReservation must be false',
      { network: { skipReservation: true } },
      {},
    ],
    ['spec.clusterType must be talos', {}, { clusterType: 'talos' }],
    ['spec.argocdNamespace must be argocd', { argocdNamespace: 'other' }, {}],
    [
      'spec.existingSecretRef must be unset',
      { existingSecretRef: { name: 'edge' } },
      {},
    ],
    ['metadata.name must be old-edge', {}, { clusterName: 'old-edge' }],
  ])('does not adopt when %s', async (words, spec, liveSpec) => {
    const result = await meet(
      { ...spec, adopt: true, managementPolicies: ALL },
      raw(liveSpec),
    );
    expect(result.policies).toEqual(['Observe', 'Create']);
    expect(result.status).toMatchObject({
      reason: 'FixedFieldMismatch',
      message: expect.stringContaining(words),
    });
  });

  it('lets the same owner pick its cluster up again, but not move it', async () => {
    const { live } = await running();
    expect((await meet({}, live, [])).status.reason).toBe('Registered');

    const moved = await meet({ network: { key: '10.31.104' } }, live);
    expect(moved.policies).not.toContain('Update');
    expect(moved).toMatchObject({
      ready: false,
      status: { registered: false, reason: 'FixedFieldMismatch' },
    });
    // A pin would make the XRD refuse the correction.
    expect(moved.status.pinned).toBeUndefined();
  });
});

describe('pinning', () => {
  const shared = {
    providerConfigRef: 'remote',
    argocdNamespace: 'gitops',
    network: { key: '10.31.103', providerConfig: 'lab' },
  };
  const pinned = {
    providerConfigRef: 'remote',
    argocdNamespace: 'gitops',
    networkKey: '10.31.103',
    networkProviderConfig: 'lab',
  };

  it.each([
    [
      'changes',
      environment({
        providerConfigRef: 'a',
        argocdNamespace: 'b',
        network: { key: '10.0.0', providerConfig: 'c' },
      }),
    ],
    ['disappears', []],
  ])('holds when the environment %s', async (_, configs) => {
    const before = await running({}, environment(shared));
    const after = await before.next({}, configs);
    expect(after.object).toEqual(before.object);
    expect(after.status.pinned).toEqual(pinned);
  });

  it('outlasts the Object', async () => {
    const result = await compose(registration({}, { status: { pinned } }), []);
    expect(result.manifest.spec.networkKey).toBe('10.31.103');
    expect(result.status.pinned).toEqual(pinned);
  });

  it('starts with the address, even if the Secret to enrich is missing', async () => {
    const spec = { existingSecretRef: { name: 'known' } };
    const live = registered(
      (await compose(registration(spec), environment())).manifest,
    );
    live.status.conditions = [
      {
        type: 'Ready',
        status: 'False',
        reason: 'ExistingSecretNotFound',
        message: 'secret argocd/known not found',
      },
    ];
    expect(await meet(spec, live)).toMatchObject({
      ready: false,
      status: {
        registered: false,
        reason: 'ExistingSecretNotFound',
        pinned: { networkKey: '10.31.103' },
      },
    });
  });
});

describe('a missing value', () => {
  it.each([
    ['PoolMissing', {}, {}],
    ['EnvironmentMissing', { ...POOL, environmentConfig: 'typo' }, POOL],
    ['SettingMissing', VAULT_PKI, POOL],
    ['EnvironmentInvalid', {}, { ...POOL, labels: { tier: 1 } }],
  ])('creates nothing: %s', async (reason, spec, data) => {
    expect(await compose(registration(spec), environment(data))).toMatchObject({
      policies: ['Observe'],
      ready: false,
      status: { reason },
    });
  });

  it('leaves a running cluster as it is', async () => {
    const before = await running(
      VAULT_PKI,
      environment({ ...POOL, settings: { vault: VAULT } }),
    );
    const after = await before.next(
      { ...VAULT_PKI, labels: { env: 'prod' } },
      environment(),
    );
    expect(after.object).toEqual(before.object);
    expect(after.status).toMatchObject({
      registered: true,
      reason: 'SettingMissing',
      message: expect.stringContaining('spec.settings.vault.server'),
    });
  });

  it('does not stand in the way of decommissioning', async () => {
    const { next } = await running();
    expect(
      (await next({ ...VAULT_PKI, managementPolicies: ALL })).policies,
    ).toEqual(ALL);
  });

  it('does not stop the adoption of a cluster that already runs without it', async () => {
    const result = await meet(
      { ...VAULT_PKI, adopt: true },
      raw({ labels: { 'network-platform': 'true' } }),
    );
    expect(result.status.reason).toBe('Adopting');
    expect(result.condition('ComponentsValid')).toMatchObject({
      status: 'False',
      message: expect.stringContaining('settings.vault.server'),
    });
  });
});

describe('a clusterbook without a DNS provider', () => {
  async function withoutName(spec) {
    const before = await running(spec);
    const status = omit(before.live.status, 'fqdn', 'zone');
    const live = { ...before.live, status };
    return { before, after: await before.next(spec, environment(), live) };
  }

  it.each(['kargo', 'tekton'])('leaves %s unmet', async component => {
    const { before, after } = await withoutName({
      platform: { cicd: { [component]: true } },
    });
    expect(before.condition('ComponentsValid').status).toBe('True');
    expect(after.condition('ComponentsValid')).toMatchObject({
      status: 'False',
      message: expect.stringMatching(
        new RegExp(`cicd.${component} needs a DNS name.*DNS provider`),
      ),
    });
  });

  it('makes Argo CD dial the address in place of the name', async () => {
    const { before, after } = await withoutName({
      server: { address: 'FQDN' },
    });
    expect(before.status.message).not.toContain('IP address');
    expect(after.status.message).toContain('dials its IP address');
  });

  it('does not matter to a cluster that needs no name', async () => {
    const { before, after } = await withoutName({});
    expect(after.conditions).toEqual(before.conditions);
  });
});

describe('status', () => {
  const kyverno = { platform: { security: { kyverno: true } } };

  it('tells a change on its way from one that will never arrive', async () => {
    const { next } = await running();
    expect((await next(kyverno)).status.reason).toBe('Updating');
    const frozen = await next({
      ...kyverno,
      managementPolicies: ['Observe', 'Create'],
    });
    expect(frozen.status).toMatchObject({
      registered: true,
      reason: 'UpdateNotAllowed',
    });
  });

  it("copies the provider's error up", async () => {
    const { next, live } = await running();
    const message = 'clusterbookclusters is forbidden: {} ${x}';
    const { status } = await next({}, environment(), live, {
      status: 'False',
      message,
    });
    expect(status).toMatchObject({ reason: 'SyncFailed', message });
  });

  it("copies the operator's error up", async () => {
    const { next, live } = await running();
    const conditions = [
      { type: 'Ready', status: 'False', reason: 'Other', message: 'It broke.' },
    ];
    expect(
      await next({}, environment(), { ...live, status: { conditions } }),
    ).toMatchObject({
      ready: false,
      status: {
        registered: false,
        reason: 'OperatorFailed',
        message: 'It broke.',
      },
    });
  });

  it('reports a resource that is being deleted', async () => {
    const { next, live } = await running();
    const deleted = merge({}, live, {
      metadata: { deletionTimestamp: '2026-01-02T03:04:05Z' },
    });
    expect(await next({}, environment(), deleted)).toMatchObject({
      ready: false,
      status: { registered: false, reason: 'Deleting' },
    });
  });

  it("does not believe the provider's last sighting of a resource that has gone", async () => {
    const spec = { managementPolicies: ['Observe'] };
    const { next, live } = await running(spec);
    const result = await next(spec, environment(), live, {
      status: 'False',
      message: 'observe failed: external resource does not exist',
    });
    expect(result).toMatchObject({
      ready: false,
      status: {
        registered: false,
        reason: 'CreateNotAllowed',
        pinned: { networkKey: '10.31.103' },
      },
    });
    expect(result.status.ip).toBeUndefined();
  });

  it('names what the resource has beyond the registration', async () => {
    const { next, live, status } = await running();
    expect(status.message).toBe('The cluster is registered with Argo CD.');

    const spec = { serverPort: 7443, labels: { 'allow-all': 'true' } };
    const result = await next({}, environment(), merge({}, live, { spec }));
    expect(result.status).toMatchObject({
      reason: 'Registered',
      message: expect.stringContaining(
        'spec.serverPort, spec.labels.allow-all,',
      ),
    });
  });

  it('explains an absent resource that it may not create', async () => {
    const xr = registration({ managementPolicies: ['Observe'] });
    const { object } = await compose(xr, environment());
    const absent = observing(object, undefined, {
      status: 'False',
      message: 'observe failed: external resource does not exist',
    });
    expect((await compose(xr, environment(), absent)).status.reason).toBe(
      'CreateNotAllowed',
    );
  });

  it('uses the reasons that the common package exports, and no others', () => {
    const source = composition(readDefaultCatalogue())
      .spec.pipeline.map(step => step.input?.spec.source)
      .join('\n');
    const used = [
      ...source.matchAll(/(?:reason = |^ +\[)"(\w+)"(?:$|,)/gm),
    ].map(match => match[1]);
    expect(used.sort()).toEqual(Object.keys(REGISTRATION_REASONS).sort());
  });
});

it("keeps the environment's labels when its name is misspelt", async () => {
  const configs = environment({ ...POOL, labels: { env: 'dev' } });
  const first = await compose(registration({}), configs);
  const live = registered(first.manifest);
  const { object, status } = await meet({}, live, configs);
  const typo = registration({ environmentConfig: 'typo' }, { status });
  const held = await compose(typo, configs, observing(object, live));
  expect(held.status).toMatchObject({
    reason: 'EnvironmentMissing',
    registered: true,
  });
  expect(held.manifest.spec.labels.env).toBe('dev');
  expect(held.object.spec).toEqual(object.spec);
});

it("keeps the environment's provider config, even before it is pinned", async () => {
  const configs = environment({ ...POOL, providerConfigRef: 'far' });
  const { object } = await compose(registration({}), configs);
  const typo = registration({ environmentConfig: 'typo' });
  const held = await compose(typo, configs, observing(object));
  expect(held.object.spec.providerConfigRef.name).toBe('far');
});
