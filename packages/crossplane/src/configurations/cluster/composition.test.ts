import {
  applyDefaults,
  registrationSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omit from 'lodash/omit';
import {
  HEALTHY,
  reporting,
  useConfiguration,
} from '../../__testUtils__/useConfiguration';

const composeAsGiven = useConfiguration('cluster');
const compose = (spec, options = {}) =>
  composeAsGiven(spec, {
    ...options,
    environment: { network: { key: '10.31.103' }, ...options.environment },
  });
const register = useConfiguration('cluster-registration');

const RANCHER = {
  source: 'Rancher',
  rancher: { kubernetesVersion: 'v1.33.5+rke2r1' },
};
const VAULT = { source: 'Vault' };
const ARGOCD = { source: 'ArgoCD', existingSecretRef: { name: 'known' } };
const DELETE = ['Observe', 'Create', 'Update', 'Delete'];
const PINNED = { argocdNamespace: 'argocd', providerConfigRef: 'default' };

const REPORTS = {
  RancherCluster: {
    reason: 'Provisioned',
    message: 'Built.',
    clusterId: 'c-m-1',
    kubernetesVersion: 'v1.33.5+rke2r1',
    connectionSecret: 'edge-rancher',
  },
  ClusterRegistration: {
    registered: true,
    reason: 'Registered',
    message: 'Registered.',
    ip: '10.31.103.7',
    pinned: PINNED,
  },
};

/** Lets every part become ready as soon as it is composed, and records each pass. */
async function settle(spec, options = {}) {
  const passes = [];
  let observed = {};
  do {
    const pass = await compose(spec, { ...options, observed });
    passes.push(pass);
    observed = Object.fromEntries(
      Object.entries(pass.parts).map(([key, part]) => [
        key,
        reporting(part, HEALTHY, REPORTS[part.kind]),
      ]),
    );
  } while (!passes.at(-1).ready && passes.length < 10);
  return { ...passes.at(-1), passes, observed };
}

const withoutUsages = parts =>
  Object.keys(parts).filter(key => !key.startsWith('usage'));
const externalSecretOf = ({ parts }) =>
  parts['external-secret'].spec.forProvider.manifest;

it.each([
  [
    RANCHER,
    ['rancher-cluster', 'push-secret', 'external-secret', 'registration'],
  ],
  [VAULT, ['external-secret', 'registration']],
  [ARGOCD, ['registration']],
])('composes $source part by part, and is ready last', async (spec, order) => {
  const { passes, status, ready } = await settle(spec);
  order.forEach((_, index) => {
    expect(withoutUsages(passes[index].parts)).toEqual(
      order.slice(0, index + 1),
    );
    expect(passes[index]).toMatchObject({
      ready: false,
      status: { registered: false },
    });
  });
  expect(ready).toBe(true);
  expect(status).toMatchObject(REPORTS.ClusterRegistration);
});

it('drops no part, and is not ready, whichever of the others are gone or unready', async () => {
  const { observed } = await settle(RANCHER);
  const keys = withoutUsages(observed);
  for (let states = 1; states < 3 ** keys.length; states++) {
    const now = { ...observed };
    keys.forEach((key, index) => {
      const state = Math.floor(states / 3 ** index) % 3;
      if (state === 1) now[key] = omit(now[key], 'status');
      if (state === 2) delete now[key];
    });
    const { parts, ready } = await compose(RANCHER, { observed: now });
    expect(ready).toBe(false);
    for (const key of withoutUsages(now)) {
      expect(parts[key]?.spec).toEqual(observed[key].spec);
    }
  }
}, 60_000);

it("hands the registration's fields on as they are", async () => {
  const options = {
    clusterType: 'edge',
    network: { key: '10.31.104', createDNS: false, lbRange: { count: 2 } },
    platform: { security: { kyverno: true } },
    autoProject: false,
    annotations: { 'example.org/note': '${HOME} {} """ \\' },
    labels: { env: 'no' },
    adopt: true,
  };
  const { parts } = await settle({ ...VAULT, ...options });
  const kubeconfigSecretRef = { name: 'team-a.edge.kubeconfig' };
  expect(parts.registration.spec).toEqual(
    applyDefaults(
      { spec: { ...options, kubeconfigSecretRef } },
      registrationSchema,
    ).spec,
  );
});

describe("the kubeconfig's route", () => {
  const remote = { providerConfigRef: 'far', argocdNamespace: 'gitops' };

  it.each([
    ['the defaults', {}, {}],
    ['the environment', {}, remote],
    ['the manifest', remote, { providerConfigRef: 'other' }],
  ])('ends where the registration reads, by %s', async (_, spec, given) => {
    const environment = { ...given, network: { key: '10.31.103' } };
    const first = await compose({ ...VAULT, ...spec }, { environment });
    const delivery = first.parts['external-secret'];
    const { parts } = await compose(
      { ...VAULT, ...spec },
      {
        environment,
        observed: { 'external-secret': reporting(delivery, HEALTHY) },
      },
    );
    const [object] = Object.values(
      (await register(parts.registration.spec, { environment })).parts,
    );

    const { metadata, spec: wanted } = externalSecretOf(first);
    expect(object.spec.providerConfigRef).toEqual(
      delivery.spec.providerConfigRef,
    );
    expect(object.spec.forProvider.manifest.spec.kubeconfigSecretRef).toEqual({
      namespace: metadata.namespace,
      name: wanted.target.name,
      key: wanted.data[0].secretKey,
    });
  });

  it('stays where it was pinned when the environment moves', async () => {
    const result = await compose(VAULT, {
      environment: remote,
      status: { pinned: PINNED },
    });
    expect(externalSecretOf(result).metadata.namespace).toBe('argocd');
    expect(result.parts['external-secret'].spec.providerConfigRef.name).toBe(
      'default',
    );
    expect(result.status.pinned).toEqual(PINNED);
  });

  it('reads from Vault what it pushed, and wraps no Secret', async () => {
    const result = await settle(RANCHER);
    const { selector, data } = result.parts['push-secret'].spec;
    const { remoteKey: key, property } = data[0].match.remoteRef;
    expect(selector.secret.name).toBe('edge-rancher');
    expect(externalSecretOf(result).spec.data[0].remoteRef).toEqual({
      key,
      property,
    });
    expect(JSON.stringify(result.parts)).not.toMatch(
      /"kind":"Secret"|patchesFrom|connectionDetails/,
    );
  });

  it('never leads two teams to one Secret or one entry', async () => {
    const taken = [];
    for (const [namespace, name] of [
      ['a-b', 'c'],
      ['a', 'b-c'],
      ['rancher', 'a'],
    ]) {
      const built = externalSecretOf(
        await settle(RANCHER, { namespace, name }),
      );
      const imported = externalSecretOf(
        await compose(VAULT, { namespace, name }),
      );
      taken.push(
        built.spec.target.name,
        built.spec.data[0].remoteRef.key,
        imported.spec.data[0].remoteRef.key,
      );
    }
    expect(new Set(taken).size).toBe(9);
    await expect(
      compose({ ...VAULT, vault: { entry: '../team-b/edge' } }),
    ).rejects.toThrow('spec.vault.entry');
  });

  it("follows the environment's store and layout", async () => {
    const result = await compose(
      { ...VAULT, vault: { entry: 'old', property: 'config' } },
      { environment: { kubeconfigs: { store: 's', importPath: 'k/{entry}' } } },
    );
    expect(externalSecretOf(result).spec).toMatchObject({
      secretStoreRef: { name: 's' },
      data: [{ remoteRef: { key: 'k/old', property: 'config' } }],
    });
  });
});

describe('deletion', () => {
  it.each([
    [{}, false],
    [{ managementPolicies: DELETE }, true],
  ])(
    'with %j removes the kubeconfig: %s, and never machines',
    async (spec, deletes) => {
      const { parts } = await settle({ ...RANCHER, ...spec });
      expect([
        parts.registration.spec.managementPolicies.includes('Delete'),
        parts['external-secret'].spec.managementPolicies.includes('Delete'),
        parts['push-secret'].spec.deletionPolicy === 'Delete',
      ]).toEqual([deletes, deletes, deletes]);
      expect(parts['rancher-cluster'].spec.destroyOnDelete).toBe(false);
    },
  );

  it("is ordered from the registration's own Object back to Rancher", async () => {
    const { parts } = await settle(RANCHER);
    const [object] = Object.values((await register({})).parts);
    const usages = Object.values(parts).filter(({ kind }) => kind === 'Usage');
    const named = ({ kind, resourceRef }) => `${kind} ${resourceRef.name}`;
    expect(usages.map(({ spec }) => [named(spec.by), named(spec.of)])).toEqual([
      ['PushSecret edge-kubeconfig', 'RancherCluster edge'],
      ['Object edge-kubeconfig', 'PushSecret edge-kubeconfig'],
      [`Object ${object.metadata.name}`, 'Object edge-kubeconfig'],
    ]);
  });
});

it.each([
  [
    'rancher-cluster',
    { Synced: 'no function' },
    {},
    'PartFailed',
    'no function',
  ],
  [
    'rancher-cluster',
    HEALTHY,
    { reason: 'ProvisioningFailed', message: '409' },
    'ProvisioningFailed',
    '409',
  ],
  ['push-secret', { Ready: 'sealed' }, {}, 'KubeconfigNotStored', 'sealed'],
  [
    'external-secret',
    { Synced: 'forbidden' },
    {},
    'DeliveryFailed',
    'forbidden',
  ],
  [
    'external-secret',
    { Synced: true },
    { atProvider: { manifest: reporting({}, { Ready: 'no data' }) } },
    'KubeconfigUnavailable',
    'rancher/team-a/edge',
  ],
])(
  'reports a failure of %s on a registered cluster',
  async (key, conditions, status, reason, words) => {
    const { observed } = await settle(RANCHER);
    observed[key] = reporting(observed[key], conditions, status);
    expect((await compose(RANCHER, { observed })).status).toMatchObject({
      registered: true,
      reason,
      message: expect.stringContaining(words),
    });
  },
);

it('does not call a change done before its part has it', async () => {
  const { observed } = await settle(VAULT);
  const changed = { ...VAULT, labels: { env: 'prod' } };
  expect((await compose(changed, { observed })).status.reason).toBe('Updating');
});

describe('a hold', () => {
  const finding = (kind, ownerReferences) => async selector =>
    selector.kind === kind && selector.namespace === 'team-a'
      ? { kind, metadata: { name: selector.name, ownerReferences } }
      : undefined;
  const earlier = [
    { kind: 'Cluster', name: 'edge', uid: 'old', controller: true },
  ];

  it.each([
    ['NameTaken', RANCHER, { lookUp: finding('RancherCluster') }],
    ['NameTaken', RANCHER, { lookUp: finding('ClusterRegistration') }],
    ['NameTaken', RANCHER, { lookUp: finding('PushSecret') }],
    ['NameTaken', ARGOCD, { lookUp: finding('ClusterRegistration') }],
    ['Creating', RANCHER, { lookUp: finding('RancherCluster', earlier) }],
    ['PoolMissing', RANCHER, { environment: { network: {} } }],
    ['PoolMissing', VAULT, { environment: { network: {} } }],
    ['EnvironmentMissing', { ...RANCHER, environmentConfig: 'typo' }, {}],
  ])('builds nothing and says %s: case %#', async (reason, spec, options) => {
    const result = await compose(spec, options);
    expect(Object.keys(result.parts)).toEqual(['on-hold']);
    expect(result).toMatchObject({ ready: false, status: { reason } });
  });

  it.each([
    { network: { key: '10.31.104' } },
    { network: { skipReservation: true } },
    { clusterType: 'kind' },
  ])('does not wait for an inherited pool with %j', async spec => {
    const { parts } = await composeAsGiven({ ...RANCHER, ...spec });
    expect(Object.keys(parts)).toEqual(['rancher-cluster']);
  });

  it('keeps a cluster that is built, goes no further, and is not ready', async () => {
    const { 'rancher-cluster': built } = (await settle(RANCHER)).observed;
    const result = await composeAsGiven(RANCHER, {
      observed: { 'rancher-cluster': built },
    });
    expect(Object.keys(result.parts)).toEqual(['rancher-cluster']);
    expect(result.parts['rancher-cluster'].spec).toEqual(built.spec);
    expect(result).toMatchObject({
      ready: false,
      status: { reason: 'PoolMissing' },
    });
  });

  it("keeps the kubeconfig's route under a misspelt environment", async () => {
    const environment = { kubeconfigs: { store: 'a', pushStore: 'b' } };
    const { observed } = await settle(RANCHER, { environment });
    const { parts, status } = await compose(
      { ...RANCHER, environmentConfig: 'typo' },
      { environment, observed },
    );
    expect(status.reason).toBe('EnvironmentMissing');
    expect(Object.keys(parts)).toEqual(Object.keys(observed));
    for (const key of ['push-secret', 'external-secret']) {
      expect(parts[key].spec).toEqual(observed[key].spec);
    }
  });
});

describe('a Cilium component', () => {
  const verdict = async (cni, options) => {
    const { conditions } = await compose(
      {
        ...RANCHER,
        rancher: { ...RANCHER.rancher, ...(cni && { cni }) },
        platform: { network: { ciliumLb: true } },
      },
      options,
    );
    return conditions.find(({ type }) => type === 'ComponentsValid');
  };

  it.each(['calico', undefined])('is invalid with the cni %s', async cni => {
    const { observed } = await settle(RANCHER);
    observed.registration = reporting(observed.registration, {
      ComponentsValid: true,
    });
    for (const options of [{}, { observed }]) {
      expect(await verdict(cni, options)).toMatchObject({
        status: 'False',
        message: 'network.ciliumLb needs rancher.cni to be cilium.',
      });
    }
  });

  it('loses that verdict once it is mended', async () => {
    const status = { conditions: [await verdict('calico')] };
    expect(await verdict('cilium', { status })).toMatchObject({
      status: 'Unknown',
    });
  });
});
