import fc from 'fast-check';
import {
  errorsOf,
  profile,
  related,
  target,
} from '../../__testUtils__/requests';
import { clusterProfile } from '../../kinds/cluster/clusterProfile';
import { rancherClusterProfile } from '../../kinds/rancher/rancherClusterProfile';
import { offeredChoices } from '../../kinds/registration/access/offeredChoices';
import {
  ENVIRONMENT_LABEL,
  REGISTRATION_OWNER_ANNOTATION,
} from '../../kinds/registration/constants';
import { resolveSettings } from '../../kinds/registration/settings/resolveSettings';
import { draftChange } from '../flows/change/draftChange';
import { draftRequest } from '../flows/create/draftRequest';
import { planCreate } from '../flows/create/planCreate';
import { withCode } from '../profile/declared/withCode';
import { applyDefaults } from '../schema/applyDefaults';

const PAYMENTS = 'group:default/payments';
const BILLING = 'group:default/billing';
const OWN = 'team-payments.payments.edge.kubeconfig';
const SECRET = 'not-allowed at spec.kubeconfigSecretRef';
const ENVIRONMENT = 'not-allowed at spec.environmentConfig';

const environment = (name, data) => ({
  metadata: { name: `z-${name}`, labels: { [ENVIRONMENT_LABEL]: name } },
  data: { network: { key: '10.31.103' }, ...data },
});
const environments = [
  ...related,
  environment('plain', { labels: { env: 'prod' } }),
  environment('open', { labels: { 'allow-all': 'true' } }),
  environment('loose', { labels: { tier: 'dev' } }),
  environment('remote', { providerConfigRef: 'eu' }),
  environment('book', { network: { key: '10.1.1', providerConfig: 'eu' } }),
  environment('other-argo', { argocdNamespace: 'gitops' }),
  environment('flat', { kubeconfigs: { importPath: 'all/{entry}' } }),
  environment('joined', { kubeconfigs: { importPath: '{namespace}-{entry}' } }),
  environment('apart', {
    kubeconfigs: { importPath: 'k/{namespace}/{entry}' },
  }),
];
const using = environmentConfig => ({ environmentConfig });
const naming = (name, namespace = undefined) => ({
  kubeconfigSecretRef: { name, ...(namespace && { namespace }) },
});

const contextOf = ({ grant, view, ...rest } = {}) => ({
  profile,
  related: environments,
  target: { ...target, ...view, grants: [{ ...target.grants[0], ...grant }] },
  ...rest,
});
const request = (spec, options = {}) => {
  const context = contextOf(options);
  const [{ owner }] = context.target.grants;
  return draftRequest({ name: options.name ?? 'edge', owner, spec }, context);
};
const fileOf = (spec, kind = 'ClusterRegistration') => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind,
  metadata: {
    name: 'edge',
    namespace: 'team-payments',
    annotations: { 'backstage.io/owner': PAYMENTS },
  },
  spec,
});
function change(spec, patch, { status, ...options } = {}) {
  const manifest = fileOf(spec);
  const subject = {
    ref: { target: 'fleet', profile: profile.id, ...manifest.metadata },
    manifest,
    live: status ? { ...manifest, status } : 'absent',
    owners: [PAYMENTS, BILLING],
  };
  return draftChange(subject, patch, contextOf(options));
}
const secretOf = ({ manifest }) => {
  const { namespace, name } = resolveSettings(manifest).kubeconfigSecret.value;
  return `${namespace}/${name}`;
};

describe('the kubeconfig', () => {
  it('is the team’s own by default, and the request says where to put it', () => {
    const draft = request({});
    expect(draft.findings).toEqual([]);
    expect(secretOf(draft)).toBe(`argocd/${OWN}`);
    expect(draft.description.prerequisites[0].command).toContain(
      `generic ${OWN} --namespace argocd`,
    );
  });

  it('is never another team’s, whatever their names, and even in one namespace', () => {
    const label = fc.constantFrom('a', 'b', 'a-b', 'b-a', 'ref', 'kubeconfig');
    const owner = fc.oneof(
      label.map(name => `group:default/${name}`),
      fc.constantFrom(
        'group:default/a.b',
        'group:default/a_b',
        'group:b/a',
        'user:default/a',
        'group:default/a-2eb',
      ),
    );
    const team = fc.record({ owner, namespace: label, name: label });
    const as = ({ owner: who, namespace, name }, spec) =>
      request(spec, {
        name,
        grant: { owner: who, namespaces: [namespace], secrets: ['argocd/*'] },
      });
    fc.assert(
      fc.property(team, team, (first, second) => {
        fc.pre(first.owner !== second.owner);
        const theirs = as(first, {});
        expect(errorsOf(theirs)).toEqual([]);
        expect(secretOf(as(second, {}))).not.toBe(secretOf(theirs));
        expect(errorsOf(as(second, theirs.manifest.spec))).toEqual([SECRET]);
      }),
      { seed: 13, numRuns: 150 },
    );
  });

  it.each([
    [naming('edge'), {}, SECRET],
    [naming('edge', 'argocd'), { privileged: true }, SECRET],
    [
      { existingSecretRef: { name: 'edge' } },
      {},
      'not-allowed at spec.existingSecretRef',
    ],
    [
      { existingSecretRef: { name: 'cluster-edge' } },
      {},
      'not-allowed at spec.existingSecretRef',
    ],
    [
      naming('team-platform.edge.kubeconfig'),
      { secrets: ['argocd/team-*'] },
      SECRET,
    ],
    [
      naming('team-payments.billing.edge.kubeconfig'),
      { privileged: true },
      SECRET,
    ],
    [naming(OWN, 'team-platform'), {}, SECRET],
    [naming('billing-eu'), { secrets: ['argocd/bill*'] }, SECRET],
  ])('may not be %j with %j', (spec, grant, error) => {
    expect(errorsOf(request(spec, { grant }))).toEqual([error]);
  });

  it.each([
    [naming('team-payments.payments.older.kubeconfig'), {}],
    [naming('edge'), { secrets: ['argocd/edge'] }],
    [naming('shop.prod.kubeconfig'), { secrets: ['argocd/shop.*'] }],
    [naming('billing-eu'), { secrets: ['argocd/*'] }],
    [naming('billing-eu-1'), { secrets: ['argocd/billing-eu-*'] }],
    [
      { existingSecretRef: { name: 'cluster-edge' } },
      { secrets: ['argocd/cluster-edge'] },
    ],
  ])('may be %j with %j', (spec, grant) => {
    expect(errorsOf(request(spec, { grant }))).toEqual([]);
  });

  it('is pointed to when another is refused', () => {
    expect(request(naming('edge')).findings[0].hint).toContain(
      `Leave this out to use argocd/${OWN}.`,
    );
  });

  it('stays what it is for a cluster that is imported', () => {
    const draft = request({}, { running: true });
    expect([errorsOf(draft), secretOf(draft)]).toEqual([[], 'argocd/edge']);
  });

  describe.each(['merged', 'proposed'])('of a file that is %s', state => {
    function rerun(written, spec) {
      const manifest = fileOf(written);
      const fleet = {
        unchecked: () => [],
        claimants: ref => [
          state === 'merged'
            ? { ref, merged: { manifest }, proposals: [] }
            : { ref, proposals: [{ manifest, requester: 'service:ci' }] },
        ],
      };
      return planCreate(request(spec, { fleet }), {
        profile,
        fleet,
        requester: 'service:ci',
        lookupFindings: [],
      });
    }

    it.each([
      [{}, {}, 'argocd/edge'],
      [naming('edge'), naming('edge'), 'argocd/edge'],
      [naming(OWN), {}, `argocd/${OWN}`],
    ])('with %j is left alone by a rerun', (written, spec, secret) => {
      const plan = rerun(written, spec);
      expect([plan.action, secretOf(plan)]).toEqual(['none', secret]);
    });

    it('is no excuse for another request', () => {
      expect(rerun({}, naming(OWN)).action).not.toBe('none');
      expect(
        errorsOf(rerun({}, { ...naming('edge'), autoProject: false })),
      ).toContain(SECRET);
    });
  });

  it.each([
    { spec: { labels: { env: 'prod' } } },
    { spec: { kubeconfigSecretRef: { name: 'edge', key: 'value' } } },
    { metadata: { annotations: { 'backstage.io/owner': BILLING } } },
  ])('stays with a file that names none through %j', patch => {
    const draft = change({}, patch);
    expect([errorsOf(draft), secretOf(draft)]).toEqual([[], 'argocd/edge']);
  });

  it('goes with a cluster that is handed over', () => {
    const draft = change(naming(OWN), {
      metadata: { annotations: { 'backstage.io/owner': BILLING } },
    });
    expect([errorsOf(draft), secretOf(draft)]).toEqual([[], `argocd/${OWN}`]);
    expect(draft.consequences.map(({ message }) => message).join()).toContain(
      'put its own into team-payments.billing.edge.kubeconfig',
    );
  });

  it.each([
    [OWN, []],
    ['edge', ['warning other-kubeconfig']],
    ['team-payments.billing.edge.kubeconfig', ['error name-taken']],
  ])('%s of a cluster that is still registered gives %j', (name, expected) => {
    const manifest = applyDefaults(request({}).manifest, profile.schema);
    const lookup = profile
      .lookups(manifest, { related })
      .find(({ path }) => path === 'metadata.name');
    const kept = {
      metadata: {
        annotations: { [REGISTRATION_OWNER_ANNOTATION]: 'team-payments/edge' },
      },
      spec: { networkKey: '10.31.103', ...naming(name, 'argocd') },
    };
    expect(
      lookup
        .evaluate([kept])
        .map(({ severity, code }) => `${severity} ${code}`),
    ).toEqual(['info picks-up', ...expected]);
  });

  it.each([
    [
      profile,
      {},
      [
        'Secret argocd/edge is not deleted',
        'Secret argocd/edge is not deleted',
      ],
    ],
    [
      profile,
      naming(OWN),
      [`argocd/${OWN} is not deleted`, `argocd/${OWN} is not deleted`],
    ],
    [
      clusterProfile,
      { source: 'Vault' },
      [
        'Neither the Secret argocd/team-payments.edge.kubeconfig nor the entry team-payments/edge in Vault',
        'argocd/team-payments.edge.kubeconfig is deleted. The entry team-payments/edge in Vault is not',
      ],
    ],
  ])('is named by each mode of decommissioning: %#', (kind, spec, texts) => {
    const resource = {
      ...applyDefaults(fileOf(spec), kind.schema),
      status: { registered: true },
    };
    const modes = kind.decommissioning.modes(resource, {
      related,
      bodies: [],
      inGit: true,
    });
    expect(
      modes.flatMap(({ effects }) =>
        effects
          .filter(({ subject }) => subject === 'Kubeconfig')
          .map(({ text }) => text),
      ),
    ).toEqual(texts.map(text => expect.stringContaining(text)));
  });

  it.each([
    naming('mine', 'team-payments'),
    { existingSecretRef: { name: 'payments-1' } },
  ])('is the team’s own once %j is removed', spec => {
    const draft = change(spec, { spec: { [Object.keys(spec)[0]]: null } });
    expect([errorsOf(draft), secretOf(draft)]).toEqual([[], `argocd/${OWN}`]);
  });

  it('cannot be reached by a change', () => {
    const mine = naming('edge', 'team-payments');
    expect(
      errorsOf(
        change(mine, { spec: { kubeconfigSecretRef: { namespace: null } } }),
      ),
    ).toEqual([SECRET]);
    const grant = { providerConfigs: ['default', 'eu'] };
    expect(
      errorsOf(change({}, { spec: { providerConfigRef: 'eu' } }, { grant })),
    ).toEqual([SECRET]);
  });

  it.each([
    ['flat', [ENVIRONMENT]],
    ['joined', [ENVIRONMENT]],
    ['apart', []],
  ])('from Vault, in the environment %s, gives %j', (name, errors) => {
    const spec = { source: 'Vault', ...using(name) };
    expect(errorsOf(request(spec, { profile: clusterProfile }))).toEqual(
      errors,
    );
  });
});

describe.each([
  [profile, {}],
  [clusterProfile, { source: 'Vault' }],
])('the values that apply, in the profile %#', (kind, base) => {
  const errors = (spec, options) =>
    errorsOf(request({ ...base, ...spec }, { profile: kind, ...options }));

  it.each([
    [using('open'), {}, ENVIRONMENT],
    [using('open'), { environments: ['open'] }, ENVIRONMENT],
    [using('loose'), {}, ENVIRONMENT],
    [using('remote'), {}, ENVIRONMENT],
    [using('book'), {}, ENVIRONMENT],
    [using('other-argo'), {}, ENVIRONMENT],
    [using('plain'), { environments: ['default'] }, ENVIRONMENT],
    [{}, { environments: ['plain'], privileged: true }, ENVIRONMENT],
    [
      using('remote'),
      { environments: ['remote'], providerConfigs: ['default'] },
      ENVIRONMENT,
    ],
    [{ providerConfigRef: 'eu' }, {}, 'not-allowed at spec.providerConfigRef'],
    [
      { network: { providerConfig: 'eu' } },
      {},
      'not-allowed at spec.network.providerConfig',
    ],
  ])('may not be those of %j with %j', (spec, grant, error) => {
    expect(errors(spec, { grant })).toEqual([error]);
  });

  it.each([
    [using('plain'), {}],
    [{ ...using('open'), labels: { 'allow-all': 'false' } }, {}],
    [using('open'), { privileged: true }],
    [using('remote'), { environments: ['remote'] }],
    [using('other-argo'), { environments: ['other-argo'] }],
    [using('remote'), { providerConfigs: ['default', 'eu'] }],
    [{ providerConfigRef: 'eu' }, { privileged: true }],
    [{ providerConfigRef: 'default' }, {}],
  ])('may be those of %j with %j', (spec, grant) => {
    expect(errors(spec, { grant })).toEqual([]);
  });

  it('may go where the default environment says, but not with a privileged label', () => {
    const withDefault = data => ({ related: [environment('default', data)] });
    expect(
      errors(
        {},
        withDefault({ providerConfigRef: 'eu', argocdNamespace: 'gitops' }),
      ),
    ).toEqual([]);
    expect(errors({}, withDefault({ labels: { tier: 'dev' } }))).toEqual([
      ENVIRONMENT,
    ]);
  });

  it('include the labels that components set', () => {
    const view = { privilegedLabels: ['security-platform/kyverno'] };
    const spec = { platform: { security: { kyverno: true } } };
    expect([errors({}, { view }), errors(spec, { view })]).toEqual([
      [],
      ['not-allowed at spec.platform'],
    ]);
  });

  it('never pass while the environments cannot be read', () => {
    const options = { profile: kind, related: undefined };
    expect(errors(using('open'), options)).toEqual([
      'unreachable at spec.environmentConfig',
    ]);
    expect(request(base, options).findings).toContainEqual(
      expect.objectContaining({
        severity: 'warning',
        code: 'not-checked',
        path: 'spec.environmentConfig',
      }),
    );
  });
});

describe('a change', () => {
  const shielded = { ...using('open'), labels: { 'allow-all': 'false' } };
  const unshield = { spec: { labels: null } };
  const relabel = { spec: { labels: { env: 'prod' } } };

  it('is refused what it would newly inherit, and keeps what it had', () => {
    expect(errorsOf(change({}, { spec: using('open') }))).toEqual([
      ENVIRONMENT,
    ]);
    expect(errorsOf(change(shielded, unshield))).toEqual([ENVIRONMENT]);
    const grant = { environments: ['default'] };
    expect(errorsOf(change(using('open'), relabel, { grant }))).toEqual([]);
  });

  it('is checked on the values that are pinned', () => {
    const pinned = { networkKey: '10.31.103', providerConfigRef: 'default' };
    const status = { registered: true, pinned };
    expect(errorsOf(change({}, { spec: using('remote') }, { status }))).toEqual(
      [],
    );
  });

  it('waits for the environments only if it leaves more to them', () => {
    const unread = { related: undefined };
    const waits = ['unreachable at spec.environmentConfig'];
    expect(errorsOf(change(shielded, unshield, unread))).toEqual(waits);
    expect(errorsOf(change({}, { spec: using('open') }, unread))).toEqual(
      waits,
    );
    expect(errorsOf(change(shielded, relabel, unread))).toEqual([]);
  });
});

it.each([
  [{}, ['apart', 'default', 'flat', 'joined', 'plain'], ['default']],
  [
    { environments: ['default', 'open', 'remote'] },
    ['default', 'remote'],
    ['default'],
  ],
  [
    { environments: ['remote'], providerConfigs: ['eu', 'default'] },
    ['remote'],
    ['default', 'eu'],
  ],
  [{ environments: ['open'], privileged: true }, ['open'], undefined],
])(
  'a form offers a team with %j only what it may use',
  (grant, names, configs) => {
    const offered = offeredChoices(fileOf({}), contextOf({ grant }), false);
    expect([offered.environmentConfig, offered.providerConfigRef]).toEqual([
      names,
      configs,
    ]);
  },
);

it('holds other kinds to the team’s lists', () => {
  const grant = { environments: ['default'], providerConfigs: ['default'] };
  const rancher = { kubernetesVersion: 'v1.33.5+rke2r1', ...using('plain') };
  const options = { profile: rancherClusterProfile, grant };
  expect(errorsOf(request(rancher, options))).toEqual([ENVIRONMENT]);

  const spec = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const configured = withCode({
    id: 'thing',
    type: { ...profile.type, kind: 'Thing' },
    schema: { ...spec, properties: { spec } },
    presets: [],
  });
  const errors = (kind, limits) =>
    errorsOf(
      request(
        { providerConfigRef: { kind, name: 'eu' } },
        { profile: configured, grant: limits },
      ),
    );
  expect([
    errors('ClusterProviderConfig', grant),
    errors('ProviderConfig', grant),
    errors('ClusterProviderConfig', {}),
  ]).toEqual([['not-allowed at spec.providerConfigRef.name'], [], []]);
});
