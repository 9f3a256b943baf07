import {
  errorsOf,
  profile,
  related,
  target,
} from '../../../__testUtils__/requests';
import { rancherClusterProfile } from '../../../kinds/rancher/rancherClusterProfile';
import { DEFAULT_CATALOGUE } from '../../../kinds/registration/catalogue/defaultCatalogue';
import { OWNER_PATH } from '../../manifest/owner';
import { formatChange } from './describeChanges';
import { draftChange } from './draftChange';

const PAYMENTS = 'group:default/payments';
const BILLING = 'group:default/billing';
const registered = { registered: true, pinned: { networkKey: '10.31.103' } };

function change(spec, patch, options = {}) {
  const { status = registered, owner = PAYMENTS, kind = profile } = options;
  const manifest = {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: kind.type.kind,
    metadata: {
      name: 'edge-1',
      namespace: 'team-payments',
      ...(owner && { annotations: { 'backstage.io/owner': owner } }),
    },
    spec,
  };
  return draftChange(
    {
      ref: { target: 'fleet', profile: kind.id, ...manifest.metadata },
      manifest,
      live: options.live ?? { ...manifest, status },
      owners: [PAYMENTS, BILLING],
    },
    patch,
    { profile: kind, target, related },
  );
}

const kyverno = on => ({ platform: { security: { kyverno: on } } });
const handTo = owner => ({
  metadata: { annotations: { 'backstage.io/owner': owner } },
});
const codes = ({ consequences }) => consequences.map(({ code }) => code);

it('keeps only the part of a patch that makes a difference', () => {
  const draft = change(
    { labels: { env: 'dev' } },
    { spec: { ...kyverno(true), labels: { env: 'dev' }, autoProject: true } },
  );
  expect(draft.patch).toEqual({ spec: kyverno(true) });
  expect(draft.changes).toEqual([
    { path: 'spec.platform.security.kyverno', from: false, to: true },
  ]);
  expect(errorsOf(draft)).toEqual([]);
});

it.each([
  [{}],
  [{ spec: kyverno(false) }],
  [{ spec: kyverno(null) }],
  [{ spec: { labels: { absent: null }, annotations: {} } }],
  [{ spec: { kubeconfigSecretRef: { key: null } } }],
  [{ metadata: { name: 'edge-1' } }],
  [handTo('payments')],
])('G5: finds nothing to change in %j', patch => {
  const draft = change({}, patch);
  expect(draft).toMatchObject({ changes: [], consequences: [], findings: [] });
  expect(draft.patch).toEqual({});
});

it('does not take a rounded number for the one in the file', () => {
  const portOf = text => ({ server: { port: Number(text) } });
  const spec = portOf('1234567890123456789');
  expect(
    errorsOf(change(spec, { spec: portOf('1234567890123456790') })),
  ).toContain('inexact-number at spec.server.port');
  expect(formatChange(change(spec, { spec: portOf('1') }).changes[0])).toBe(
    'spec.server.port: "about 1234567890123456800" → 1',
  );
});

it('removes the parents that a removal leaves empty', () => {
  const spec = { ...kyverno(true), labels: { env: 'dev' } };
  const patch = { spec: { ...kyverno(null), labels: { env: null } } };
  expect(change(spec, patch).manifest.spec).toEqual({});
});

it.each([
  [{ spec: kyverno('false') }, 'wrong-type at spec.platform.security.kyverno'],
  [
    { spec: { platform: { security: { kyvrno: true } } } },
    'unknown-field at spec.platform.security.kyvrno',
  ],
  [
    { spec: { platform: { security: { kyvrno: null } } } },
    'unknown-field at spec.platform.security.kyvrno',
  ],
  [{ metadata: { name: '../other' } }, 'fixed-field at metadata.name'],
  [{ metadata: { namespace: 'infra' } }, 'fixed-field at metadata.namespace'],
  [{ metadata: null }, 'fixed-field at metadata'],
  [{ kind: 'Secret' }, 'fixed-field at kind'],
  [
    { spec: { annotations: { a: '+argocd:skip-file-rendering' } } },
    'unsafe-text at spec.annotations.a',
  ],
])('A4, G6: refuses %j', (patch, error) => {
  expect(errorsOf(change({}, patch))).toEqual([error]);
});

it('Y7: lets a field that it does not know stay, with a warning', () => {
  const draft = change({ future: 1 }, { spec: kyverno(true) });
  expect(draft.findings).toMatchObject([
    { severity: 'warning', code: 'unknown-field', path: 'spec.future' },
  ]);
  expect(draft.manifest.spec.future).toBe(1);
});

it('mends a file with a value of the wrong type', () => {
  const draft = change(
    kyverno('yes'),
    { spec: kyverno(true) },
    { live: 'absent' },
  );
  expect(errorsOf(draft)).toEqual([]);
});

describe('the pool', () => {
  const spec = { network: { key: '10.31.103' } };
  const patch = { spec: { network: { key: '10.31.104' } } };

  it.each([[{}], [{ live: 'unknown' }]])('is fixed with %j', options => {
    expect(errorsOf(change(spec, patch, options))).toEqual([
      'rule at spec.network.key',
    ]);
  });

  it.each([[{ status: { registered: false } }], [{ live: 'absent' }]])(
    'can be mended with %j',
    options => {
      const draft = change(spec, patch, options);
      expect(errorsOf(draft)).toEqual([]);
      expect(codes(draft)).toEqual(['pool-changed']);
    },
  );
});

it('asks for privileges only for what the change introduces', () => {
  const spec = { labels: { 'allow-all': 'true' } };
  expect(errorsOf(change(spec, { spec: kyverno(true) }))).toEqual([]);
  expect(errorsOf(change(spec, { spec: { labels: { tier: 'dev' } } }))).toEqual(
    ['not-allowed at spec.labels.tier'],
  );
});

describe('ownership', () => {
  const refused = [`not-allowed at ${OWNER_PATH}`];

  it('refuses another owner’s resource in a shared namespace', () => {
    const draft = change({}, { spec: kyverno(true) }, { owner: BILLING });
    expect(errorsOf(draft)).toEqual(refused);
  });

  it.each([null, 'group:default/dissolved'])(
    'lets the namespace’s team take over from the owner %s',
    owner => {
      expect(errorsOf(change({}, handTo('payments'), { owner }))).toEqual([]);
    },
  );

  it('hands over only to an owner that may use the namespace', () => {
    const draft = change({}, handTo('billing'));
    expect(draft.patch).toEqual(handTo(BILLING));
    expect([errorsOf(draft), codes(draft)]).toEqual([[], ['handed-over']]);
    expect(errorsOf(change({}, handTo('platform')))).toEqual(refused);
    expect(errorsOf(change({}, handTo(null)))).toEqual([
      `missing-field at ${OWNER_PATH}`,
    ]);
  });
});

describe('consequences', () => {
  it('say of every component what switching it off does', () => {
    for (const {
      id,
      group: platform,
      key,
      whenSwitchedOff,
    } of DEFAULT_CATALOGUE.components) {
      const toggle = on => ({ platform: { [platform]: { [key]: on } } });
      expect(
        change(toggle(true), { spec: toggle(false) }).consequences,
      ).toMatchObject([
        {
          path: `spec.platform.${id}`,
          severity: whenSwitchedOff === 'deleted' ? 'destructive' : 'warning',
        },
      ]);
    }
  });

  it.each([
    [
      { labels: { env: 'dev' } },
      { labels: null },
      'kubectl label secret cluster-edge-1 --namespace argocd env-',
    ],
    [
      { annotations: { 'example.org/a': 'b' } },
      { annotations: { 'example.org/a': null } },
      "kubectl annotate secret cluster-edge-1 --namespace argocd 'example.org/a-'",
    ],
    [
      { labels: { env: 'dev' }, existingSecretRef: { name: 'old' } },
      { labels: { env: null } },
      "kubectl label secret old --namespace argocd 'clusterbook.stuttgart-things.com/env-'",
    ],
  ])('say how to remove what stays of %j', (spec, patch, command) => {
    expect(change(spec, { spec: patch }).consequences).toMatchObject([
      { command },
    ]);
  });

  it('say that nothing happens without Update', () => {
    const spec = { managementPolicies: ['Observe', 'Create'] };
    expect(codes(change(spec, { spec: kyverno(true) }))).toContain('no-update');
  });

  it.each([
    [[], 'are destroyed'],
    [[{ name: 'work', role: 'Worker', quantity: 1 }], 'loses 2'],
    [[{ name: 'work', role: 'Worker', quantity: 3, cpus: 16 }], 'replaced'],
  ])('say what %j does to machines', (pools, words) => {
    const control = { name: 'control', quantity: 1 };
    const draft = change(
      {
        kubernetesVersion: 'v1.33.5+rke2r1',
        machinePools: [control, { name: 'work', role: 'Worker', quantity: 3 }],
      },
      { spec: { machinePools: [control, ...pools] } },
      { kind: rancherClusterProfile, status: {} },
    );
    expect(draft.consequences).toMatchObject([
      { severity: 'destructive', message: expect.stringContaining(words) },
    ]);
  });
});
