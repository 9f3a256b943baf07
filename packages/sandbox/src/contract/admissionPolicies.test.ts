import {
  admissionGrant,
  convertCluster,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { loadConfigurations } from '@cluster-registration/crossplane';
import { waitFor } from '../process/waitFor';
import { verdictOn } from './__testUtils__/actingAs';
import { smallestXr } from './__testUtils__/smallestXr';
import { useAdmission } from './__testUtils__/useAdmission';

const ORDINARY = 'team-payments';
const PRIVILEGED = 'team-platform';
const XR_KINDS = loadConfigurations().map(({ xrd }) => xrd.spec.names.kind);

const bare = (name, namespace, spec) =>
  smallestXr('ClusterRegistration', name, namespace, spec);
/** As the portal writes it. */
const registration = (name, namespace, spec) =>
  bare(name, namespace, {
    kubeconfigSecretRef: { name: `${namespace}.team.${name}.kubeconfig` },
    ...spec,
  });
const environment = (name, data) => ({
  apiVersion: 'apiextensions.crossplane.io/v1beta1',
  kind: 'EnvironmentConfig',
  metadata: {
    name,
    labels: { 'cluster.stuttgart-things.com/environment': name },
  },
  data,
});
const kubeconfig = (namespace, name) => ({
  kubeconfigSecretRef: { namespace, name },
});
const enrich = (namespace, name) => ({
  existingSecretRef: { namespace, name },
});

/** Breaks every rule, and is older than all of them. */
function offender(name) {
  const xr = registration(name, ORDINARY, {
    ...kubeconfig(PRIVILEGED, 'theirs'),
    argocdNamespace: 'elsewhere',
    labels: { 'allow-all': 'true', tier: 'dev' },
    adopt: true,
    providerConfigRef: 'theirs',
    crossplane: { compositionRef: { name: 'other' } },
  });
  xr.metadata.finalizers = ['composite.apiextensions.crossplane.io'];
  return xr;
}

const clients = useAdmission({
  namespaces: {
    granted: {
      'allowed-secrets': 'shared/pay-*, (broken ,vault/exact.name, no-slash',
    },
    importing: { 'allowed-secrets': 'argocd/edge' },
    broad: { 'allowed-secrets': 'argocd/team-*, argocd/shop.*' },
    listed: {
      'allowed-environments': 'remote, open',
    },
    'with-configs': { 'allowed-provider-configs': 'default, eu' },
    moved: { 'argocd-namespaces': 'gitops, gitops-eu' },
  },
  existing: [
    ...['kept', 'worsened', 'mended', 'deleted', 'pinned'].map(offender),
    bare('by-name', ORDINARY, { environmentConfig: 'open' }),
    environment('plain', { labels: { env: 'dev', 'allow-all': 'false' } }),
    environment('open', { labels: { 'allow-all': 'true' } }),
    environment('loose', { labels: { tier: 'dev' } }),
    environment('remote', { providerConfigRef: 'eu' }),
    environment('book', { network: { providerConfig: 'eu' } }),
    environment('other-argo', { argocdNamespace: 'gitops' }),
    environment('flat', { kubeconfigs: { importPath: 'all/{entry}' } }),
    environment('joined', {
      kubeconfigs: { importPath: '{namespace}-{entry}' },
    }),
    environment('apart', {
      kubeconfigs: { importPath: 'k/{namespace}/{entry}' },
    }),
    environment('broken', { labels: 'text', network: 1, kubeconfigs: [] }),
    environment('empty', undefined),
  ],
});

const create = xr => verdictOn(clients.gitOps.apply(xr, { dryRun: true }));
const change = (xr, spec) => verdictOn(clients.gitOps.patch(xr, { spec }));

describe('Secrets', () => {
  it.each([
    [
      ORDINARY,
      'one',
      kubeconfig(undefined, 'team-payments.pay.one.kubeconfig'),
    ],
    [ORDINARY, 'two', kubeconfig('argocd', 'team-payments.pay.one.kubeconfig')],
    ['broad', 'one', kubeconfig('argocd', 'team-one')],
    ['broad', 'one', kubeconfig('argocd', 'shop.one.kubeconfig')],
    [ORDINARY, 'one', kubeconfig(ORDINARY, 'any')],
    [ORDINARY, 'cluster-x', kubeconfig(ORDINARY, 'cluster-x')],
    [PRIVILEGED, 'one', kubeconfig('fleet-default', 'two-kubeconfig')],
    ['granted', 'one', kubeconfig('shared', 'pay-two')],
    ['granted', 'one', enrich('vault', 'exact.name')],
    ['moved', 'one', kubeconfig(undefined, 'moved.team.one.kubeconfig')],
    [
      'moved',
      'one',
      {
        argocdNamespace: 'gitops-eu',
        ...kubeconfig(undefined, 'moved.team.one.kubeconfig'),
      },
    ],
  ])('in %s, %s may use %j', async (namespace, name, spec) => {
    expect(await create(bare(name, namespace, spec))).toBe('allowed');
  });

  it.each([
    [ORDINARY, 'one', {}, 'argocd/one'],
    [PRIVILEGED, 'one', {}, 'argocd/one'],
    [ORDINARY, 'one', kubeconfig('argocd', 'one'), 'argocd/one'],
    [ORDINARY, 'one', enrich(undefined, 'one'), 'argocd/one'],
    [ORDINARY, 'one', enrich('argocd', 'cluster-one'), 'argocd/cluster-one'],
    ...[
      [PRIVILEGED, 'team-payments.pay.one.kubeconfig'],
      [ORDINARY, 'team-payments-eu.pay.one.kubeconfig'],
      ['broad', 'team-payments.pay.one.kubeconfig'],
      ['broad', 'team-payments.one.kubeconfig'],
    ].map(([namespace, secret]) => [
      namespace,
      'one',
      kubeconfig(undefined, secret),
      `argocd/${secret}`,
    ]),
    [ORDINARY, 'one', kubeconfig(PRIVILEGED, 'one'), 'team-platform/one'],
    [ORDINARY, 'one', kubeconfig(undefined, 'two'), 'argocd/two'],
    [
      ORDINARY,
      'one',
      kubeconfig('argocd', 'cluster-one'),
      'argocd/cluster-one',
    ],
    [ORDINARY, 'one', enrich(undefined, 'cluster-two'), 'argocd/cluster-two'],
    [
      ORDINARY,
      'one',
      enrich(PRIVILEGED, 'cluster-one'),
      'team-platform/cluster-one',
    ],
    [ORDINARY, 'cluster-x', {}, 'argocd/cluster-x'],
    [ORDINARY, 'cluster-x', enrich(undefined, 'cluster-x'), 'argocd/cluster-x'],
    [ORDINARY, 'one', kubeconfig('shared', 'pay-two'), 'shared/pay-two'],
    [PRIVILEGED, 'one', kubeconfig(ORDINARY, 'one'), 'team-payments/one'],
    [
      'granted',
      'one',
      kubeconfig('not-shared', 'pay-two'),
      'not-shared/pay-two',
    ],
    ['granted', 'one', kubeconfig('vault', 'exact-name'), 'vault/exact-name'],
    ['granted', 'one', kubeconfig('vault', 'exact.name2'), 'vault/exact.name2'],
    ['moved', 'one', kubeconfig('argocd', 'one'), 'argocd/one'],
    ['moved', 'one', kubeconfig(undefined, 'two'), 'gitops/two'],
  ])('in %s, %s may not use %j', async (namespace, name, spec, secret) => {
    expect(await create(bare(name, namespace, spec))).toContain(
      `may not use the Secret ${secret}. Set ${Object.keys(spec)[0] ?? 'kubeconfigSecretRef'} to a Secret in ${namespace}`,
    );
  });

  it.each([
    { argocdNamespace: PRIVILEGED },
    { argocdNamespace: PRIVILEGED, ...kubeconfig(ORDINARY, 'any') },
    { argocdNamespace: ORDINARY, ...kubeconfig('argocd', 'one') },
  ])("refuses to take another namespace for Argo CD's: %j", async spec => {
    expect(await create(registration('one', ORDINARY, spec))).toContain(
      `Argo CD does not run in ${spec.argocdNamespace}. Remove argocdNamespace`,
    );
  });

  it('looks for the default Secret where the cluster is pinned', async () => {
    const xr = offender('pinned');
    const pinned = { argocdNamespace: 'elsewhere' };
    await clients.crossplane.patchStatus(xr, { pinned });
    expect(await change(xr, { argocdNamespace: null })).toBe('allowed');
    expect(await change(xr, { kubeconfigSecretRef: null })).toContain(
      'may not use the Secret elsewhere/pinned',
    );
    expect(await change(xr, pinned)).toBe('allowed');
  });
});

describe('privileges', () => {
  it.each([
    [{ labels: { 'allow-all': 'true' } }, 'The label allow-all'],
    [{ labels: { 'allow-all': 'True' } }, 'The label allow-all'],
    [{ labels: { tier: 'dev' } }, 'Use env: dev'],
    [{ adopt: true }, 'adopt takes over'],
  ])('only a privileged namespace may set %j', async (spec, message) => {
    const verdict = await create(registration('one', ORDINARY, spec));
    expect(verdict).toContain(message);
    expect(verdict).toContain(`the namespace ${ORDINARY} `);
    expect(await create(registration('one', PRIVILEGED, spec))).toBe('allowed');
  });

  it('allows the harmless values, and judges a change from them', async () => {
    const xr = registration('harmless', ORDINARY, {
      labels: { 'allow-all': 'false', tier: 'prod', env: 'dev' },
      adopt: false,
    });
    expect(await verdictOn(clients.gitOps.apply(xr))).toBe('allowed');
    expect(await change(xr, { labels: { tier: 'dev' } })).toContain('tier');
    expect(await change(xr, { labels: { 'allow-all': 'true' } })).toContain(
      'allow-all',
    );
    expect(await change(xr, { adopt: true })).toContain('adopt');
  });
});

describe('environments and provider configs', () => {
  const using = environmentConfig => ({ environmentConfig });

  it.each([
    [ORDINARY, using('plain')],
    [ORDINARY, using('empty')],
    [ORDINARY, using('broken')],
    [ORDINARY, using('flat')],
    [ORDINARY, { ...using('open'), labels: { 'allow-all': 'false' } }],
    [ORDINARY, { ...using('remote'), providerConfigRef: 'default' }],
    [PRIVILEGED, using('open')],
    [PRIVILEGED, using('remote')],
    [PRIVILEGED, { providerConfigRef: 'eu' }],
    ['listed', using('remote')],
    ['with-configs', using('remote')],
    ['with-configs', { providerConfigRef: 'eu' }],
    ['moved', using('other-argo')],
  ])('%s may have %j', async (namespace, spec) => {
    expect(await create(registration('one', namespace, spec))).toBe('allowed');
  });

  it.each([
    [ORDINARY, using('open'), 'environment open gives the label allow-all'],
    [ORDINARY, using('loose'), 'environment loose gives the label tier'],
    [ORDINARY, using('remote'), 'remote gives the provider config eu'],
    [ORDINARY, using('book'), 'book gives the provider config eu'],
    [ORDINARY, using('other-argo'), 'gives the Argo CD in gitops'],
    [
      ORDINARY,
      { providerConfigRef: 'eu' },
      'may not use the provider config eu',
    ],
    [
      ORDINARY,
      { network: { providerConfig: 'eu' } },
      'may not use the provider config eu',
    ],
    ['listed', using('open'), 'environment open gives the label allow-all'],
    ['listed', using('plain'), 'may not use the environment plain'],
    ['listed', {}, 'may not use the environment default'],
    ['with-configs', { providerConfigRef: 'us' }, 'provider config us'],
  ])('%s may not have %j', async (namespace, spec, message) => {
    expect(await create(registration('one', namespace, spec))).toContain(
      message,
    );
  });

  it.each(XR_KINDS)('a %s keeps to the listed environments', async kind => {
    const spec = {
      ...using('plain'),
      ...(kind === 'ClusterRegistration' && kubeconfig('listed', 'own')),
    };
    expect(await create(smallestXr(kind, 'one', 'listed', spec))).toContain(
      'may not use the environment plain',
    );
  });

  it.each([
    ['flat', 'does not keep the kubeconfigs of teams apart'],
    ['joined', 'does not keep the kubeconfigs of teams apart'],
    ['apart', 'allowed'],
    ['open', 'gives the label allow-all'],
  ])(
    'a Cluster from Vault in the environment %s: %s',
    async (name, verdict) => {
      expect(
        await create(smallestXr('Cluster', 'one', ORDINARY, using(name))),
      ).toContain(verdict);
    },
  );

  it('judges a change that lets the environment decide', async () => {
    const xr = registration('shielded', ORDINARY, {
      ...using('open'),
      labels: { 'allow-all': 'false' },
    });
    await clients.gitOps.apply(xr);
    expect(await change(xr, { labels: null })).toContain('label allow-all');
    expect(await change(xr, using('loose'))).toContain('label tier');
    expect(await change(xr, { kubeconfigSecretRef: null })).toContain(
      'may not use the Secret argocd/shielded',
    );
  });
});

describe('importing into an ordinary namespace', () => {
  const namespace = 'importing';
  const imported = (name, spec, annotations) =>
    convertCluster(
      {
        apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
        kind: 'ClusterbookCluster',
        metadata: { name, annotations },
        spec: {
          clusterName: name,
          networkKey: '10.31.103',
          providerConfigRef: { name: 'default' },
          ...kubeconfig('argocd', name),
          ...spec,
        },
      },
      { namespace },
    ).manifest;

  async function annotate(key, value, probe, verdict) {
    await clients.gitOps.patch(
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
      { metadata: { annotations: { [key]: value } } },
    );
    await waitFor('the annotation to count', async () =>
      (await create(probe)).includes(verdict),
    );
  }
  /** Does what the command in the portal's preview does. */
  async function grant(xr) {
    const [{ hint }] = admissionGrant(xr, registrationProfile, { related: [] });
    const [, key, value] = hint.match(/namespace importing ([^=]+)=(\S*)$/);
    await annotate(key, value, xr, 'allowed');
    return key;
  }

  it('takes the grant that the portal names, which is for that cluster as it is', async () => {
    const xr = imported('shop', { labels: { tier: 'dev' } });
    expect(await create(xr)).not.toBe('allowed');
    const key = await grant(xr);

    const variant = spec => ({ ...xr, spec: { ...xr.spec, ...spec } });
    const elsewhere = { ...xr, metadata: { name: 'shop', namespace: 'broad' } };
    for (const [other, refusal] of [
      [
        registration('bank', namespace, { adopt: true }),
        'the annotation import.cluster.stuttgart-things.com/bank',
      ],
      [
        bare('bank', namespace, kubeconfig('argocd', 'shop')),
        'may not use the Secret argocd/shop',
      ],
      [
        registration('bank', namespace, { labels: { tier: 'dev' } }),
        'tier: dev',
      ],
      [
        variant(kubeconfig('argocd', 'bank')),
        'may not use the Secret argocd/bank',
      ],
      [
        variant({ labels: { 'allow-all': 'true' } }),
        `Remove it, or ask the platform team to list it in the annotation ${key}`,
      ],
      [elsewhere, 'denied request'],
    ]) {
      expect(await create(other)).toContain(refusal);
    }

    await clients.gitOps.apply(xr);
    // Only a new object shows whether the grant still counts.
    const anew = {
      ...xr,
      kind: 'Cluster',
      spec: smallestXr('Cluster', 'shop', namespace, { adopt: true }).spec,
    };
    await annotate(key, null, anew, 'adopt takes over');
    expect(await verdictOn(clients.gitOps.apply(xr))).toBe('allowed');
    expect(await change(xr, { labels: { env: 'prod' } })).toBe('allowed');
  });

  it('takes an empty grant where the Secret is the team’s', async () => {
    const xr = imported('own', kubeconfig(namespace, 'own'));
    expect(await create(xr)).toContain('adopt takes over');
    await grant(xr);
  });

  it('needs no adopt once the raw resource names its owner', async () => {
    const held = { 'cluster.stuttgart-things.com/owner': `${namespace}/edge` };
    expect(await create(imported('edge'))).toContain('adopt takes over');
    expect(await create(imported('edge', {}, held))).toBe('allowed');
  });
});

describe.each(XR_KINDS)('spec.crossplane of a %s', kind => {
  const xrOf = (name, namespace, spec) =>
    kind === 'ClusterRegistration'
      ? registration(name, namespace, spec)
      : smallestXr(kind, name, namespace, spec);
  const CHOICES = {
    compositionRef: { name: 'other' },
    compositionSelector: { matchLabels: { flavour: 'other' } },
    compositionRevisionRef: { name: 'other-1' },
    compositionRevisionSelector: { matchLabels: { channel: 'old' } },
    compositionUpdatePolicy: 'Manual',
    resourceRefs: [{ apiVersion: 'v1', kind: 'Secret', name: 'other' }],
  };

  it.each(Object.keys(CHOICES))('%s takes a privilege', async field => {
    const spec = { crossplane: { [field]: CHOICES[field] } };
    expect(await create(xrOf('one', ORDINARY, spec))).toContain(
      `spec.crossplane.${field} is for Crossplane to set. Remove`,
    );
    expect(await create(xrOf('one', PRIVILEGED, spec))).toBe('allowed');
  });

  it('is written by Crossplane, and survives a sync', async () => {
    const xr = xrOf('composed', ORDINARY);
    await clients.gitOps.apply(xr);
    await clients.crossplane.patch(xr, { spec: { crossplane: CHOICES } });
    const synced = await clients.gitOps.apply(xr);
    expect(synced.spec.crossplane).toEqual(CHOICES);
    expect(
      await change(xr, { crossplane: { compositionRef: { name: 'mine' } } }),
    ).toContain('spec.crossplane.compositionRef is for Crossplane');
    expect(await change(xr, { crossplane: null })).toBe('allowed');
    expect(await change(xr, { crossplane: {} })).toBe('allowed');
  });
});

describe('a violation that is older than the policies', () => {
  it('blocks no sync, status or other change', async () => {
    const xr = offender('kept');
    expect([
      await verdictOn(clients.gitOps.apply(xr)),
      await verdictOn(clients.crossplane.patchStatus(xr, { ip: '10.0.0.1' })),
      await change(xr, { labels: { env: 'prod' }, autoProject: false }),
    ]).toEqual(['allowed', 'allowed', 'allowed']);
  });

  it('leaves a cluster its default Secret and its environment', async () => {
    const xr = bare('by-name', ORDINARY, { environmentConfig: 'open' });
    expect([
      await verdictOn(clients.gitOps.apply(xr)),
      await change(xr, { labels: { env: 'prod' } }),
      await change(xr, {
        kubeconfigSecretRef: { name: 'by-name', key: 'value' },
      }),
      await verdictOn(clients.gitOps.delete(xr)),
    ]).toEqual(['allowed', 'allowed', 'allowed', 'allowed']);
  });

  it('does not block deletion', async () => {
    const xr = offender('deleted');
    await clients.gitOps.delete(xr);
    await clients.crossplane.patch(xr, { metadata: { finalizers: null } });
    expect(await clients.gitOps.get(xr)).toBeUndefined();
  });

  it.each([
    [{ kubeconfigSecretRef: { name: 'another' } }, 'may not use the Secret'],
    [{ kubeconfigSecretRef: { key: 'another' } }, 'may not use the Secret'],
    [
      { kubeconfigSecretRef: null, ...enrich(PRIVILEGED, 'theirs') },
      'may not use the Secret',
    ],
    [{ argocdNamespace: 'another' }, 'Argo CD does not run in another'],
  ])('does not excuse %j', async (spec, message) => {
    expect(await change(offender('worsened'), spec)).toContain(message);
  });

  it('can be mended a step at a time, and not brought back', async () => {
    const xr = offender('mended');
    expect(await change(xr, { labels: { tier: 'prod' } })).toBe('allowed');
    expect(await change(xr, kubeconfig(ORDINARY, 'ours'))).toBe('allowed');
    expect(await change(xr, { labels: { tier: 'dev' } })).toContain('tier');
  });
});
