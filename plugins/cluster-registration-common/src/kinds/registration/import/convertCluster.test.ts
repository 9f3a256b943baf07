import { convertCluster } from './convertCluster';

const CB = 'clusterbook.stuttgart-things.com';
const raw = (spec = {}, metadata = {}) => ({
  apiVersion: `${CB}/v1alpha1`,
  kind: 'ClusterbookCluster',
  metadata: { name: 'edge', ...metadata },
  spec: {
    clusterName: 'edge',
    networkKey: '10.31.103',
    providerConfigRef: { name: 'default' },
    kubeconfigSecretRef: { name: 'edge', namespace: 'argocd' },
    ...spec,
  },
});
const environment = data => [
  {
    metadata: {
      name: 'shared',
      labels: { 'cluster.stuttgart-things.com/environment': 'default' },
    },
    data,
  },
];
const lost = (...args) =>
  convertCluster(...args)
    .findings.filter(({ code }) => code === 'not-kept')
    .map(({ path }) => path);

it('switches on what an umbrella implies, and warns where that cannot work', () => {
  const { manifest, validation } = convertCluster(
    raw({
      labels: {
        'cicd-platform': 'true',
        'cicd-platform/dapr': 'false',
        'cicd-platform/kro': 'False',
        'storage-platform': 'true',
        'security-platform/kyverno': 'true',
      },
    }),
    { related: [] },
  );
  expect(manifest.spec.platform).toEqual({
    cicd: {
      argoRollouts: true,
      crossplane: true,
      kargo: true,
      kro: true,
      machinery: true,
      openebs: true,
      tekton: true,
    },
    // The NFS StorageClass waits for a second label.
    storage: { openebs: true, longhorn: true, nfsCsiInstall: true },
  });
  expect(validation.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['component-excludes', 'component-needs']),
  );
  expect(new Set(validation.map(({ severity }) => severity))).toEqual(
    new Set(['warning']),
  );
});

it('writes out what our defaults or the environment would change, and no more', () => {
  const specIn = data =>
    convertCluster(raw(), { related: environment(data) }).manifest.spec;
  const plain = {
    network: { key: '10.31.103', createDNS: false },
    server: { address: 'IP' },
    autoProject: false,
    adopt: true,
  };
  expect(specIn({})).toEqual(plain);
  expect(
    specIn({
      argocdNamespace: 'gitops',
      network: { key: '10.0.0', providerConfig: 'lab' },
    }),
  ).toEqual({
    ...plain,
    network: { ...plain.network, providerConfig: 'default' },
    argocdNamespace: 'argocd',
  });
});

it('passes unknown keys through, but not what tools noted', () => {
  const { manifest } = convertCluster(
    raw(
      {
        labels: { 'example.org/rack': '7' },
        annotations: {
          note: 'a: b',
          [`${CB}/vault-server`]: 'https://vault.example.org',
        },
      },
      {
        labels: { site: 'lab', 'app.kubernetes.io/instance': 'old' },
        annotations: {
          'argocd.argoproj.io/sync-options': 'Prune=false',
          'kustomize.toolkit.fluxcd.io/prune': 'disabled',
        },
      },
    ),
  );
  expect(manifest.metadata).toEqual({ name: 'edge', labels: { site: 'lab' } });
  expect(manifest.spec).toMatchObject({
    labels: { 'example.org/rack': '7' },
    annotations: { note: 'a: b' },
    settings: { vault: { server: 'https://vault.example.org' } },
  });
});

it.each([
  [
    'controller-owned',
    raw(
      {},
      {
        ownerReferences: [{ kind: 'Vcluster', name: 'edge', controller: true }],
      },
    ),
  ],
  [
    'controller-owned',
    raw({}, { managedFields: [{ manager: 'provider-kubernetes/edge' }] }),
  ],
  ['name-mismatch', raw({ clusterName: 'other' })],
  ['being-deleted', raw({}, { deletionTimestamp: '2026-01-01T00:00:00Z' })],
  ['missing-field', raw({ networkKey: undefined })],
  ['invalid-value', raw({ kubeconfigSecretRef: null })],
  [
    'name-taken',
    raw(
      {},
      { annotations: { 'cluster.stuttgart-things.com/owner': 'team-b/edge' } },
    ),
  ],
])('refuses with %s', (code, resource) => {
  expect(convertCluster(resource, { namespace: 'team-a' })).toEqual({
    findings: [expect.objectContaining({ severity: 'error', code })],
    validation: [],
  });
});

it('needs no adopt for a resource that names the registration already', () => {
  const { manifest } = convertCluster(
    raw(
      {},
      { annotations: { 'cluster.stuttgart-things.com/owner': 'team-b/edge' } },
    ),
  );
  expect([manifest.metadata.namespace, manifest.spec.adopt]).toEqual([
    'team-b',
    undefined,
  ]);
});

it.each([
  ['a field of a newer operator', { future: 1 }, 'spec.future'],
  [
    'a label that overrides the operator’s',
    { labels: { [`${CB}/allocation-ip`]: '10.0.0.1' } },
    `spec.labels["${CB}/allocation-ip"]`,
  ],
  [
    'a setting that the schema refuses',
    { annotations: { [`${CB}/vault-auth-method`]: 'approle' } },
    `spec.annotations["${CB}/vault-auth-method"]`,
  ],
  [
    'an annotation that is too long',
    { annotations: { 'a.b/c': 'x'.repeat(5000) } },
    'spec.annotations["a.b/c"]',
  ],
  [
    'the trust bundle’s new CA',
    { labels: { 'network-platform': 'true' } },
    'spec.labels["network-platform/cert-manager-vault-pki"]',
  ],
  [
    'a reserved key in enrich mode',
    {
      kubeconfigSecretRef: undefined,
      existingSecretRef: { name: 'a', namespace: 'argocd' },
      labels: { 'auto-project': 'false' },
    },
    'spec.labels.auto-project',
  ],
])('shows %s as not kept', (_, spec, path) => {
  expect(lost(raw(spec))).toEqual([path]);
});

it('keeps a label that only the Secret has from being overwritten by the environment', () => {
  const related = environment({ labels: { env: 'dev' } });
  const secrets = [
    {
      name: 'cluster-edge',
      labels: { env: 'prod', [`${CB}/allocation-ip`]: '10.31.103.7' },
      annotations: {},
    },
  ];
  expect(lost(raw(), { related })).toEqual(['spec.labels.env']);
  expect(lost(raw(), { related, secrets })).toEqual([]);
  expect(
    convertCluster(raw(), { related, secrets }).manifest.spec.labels,
  ).toEqual({ env: 'prod' });
});

describe('with the Applications that exist', () => {
  const optOut = label => labels =>
    labels['security-platform'] === 'true' && labels[label] !== 'false';
  const SELECTORS = {
    kyverno: optOut('security-platform/kyverno'),
    eso: optOut('security-platform/external-secrets'),
    project: labels => labels['auto-project'] === 'true',
    // A matrix, whose other generator may yield nothing.
    ansible: labels =>
      labels['cicd-platform/crossplane-ansible'] === 'true' ? undefined : false,
    umbrella: labels => labels['storage-platform'] === 'true',
    unlabelled: labels => !('cicd-platform' in labels) && 'own' in labels,
    theirs: labels => labels.team === 'blue',
  };
  function convert(labels, generated, secret) {
    const { manifest, findings } = convertCluster(raw({ labels }), {
      related: [],
      secrets: secret && [
        { name: 'cluster-edge', labels: secret, annotations: {} },
      ],
      sets: Object.entries(SELECTORS).map(([name, selects]) => ({
        name,
        selects,
        generated: generated.includes(name),
      })),
    });
    const paths = severity =>
      findings
        .filter(each => each.severity === severity)
        .map(({ path }) => path);
    return {
      spec: manifest.spec,
      findings,
      errors: paths('error'),
      warnings: paths('warning'),
    };
  }
  const SECURITY = { 'security-platform': 'true' };
  const KYVERNO = 'spec.labels["security-platform/kyverno"]';

  it('asks for nothing where they agree with the labels', () => {
    const { spec, findings, errors, warnings } = convert(SECURITY, [
      'kyverno',
      'eso',
    ]);
    expect(spec.platform).toEqual({
      security: { kyverno: true, externalSecrets: true },
    });
    expect([errors, warnings]).toEqual([[], []]);
    expect(findings.map(({ code }) => code)).toContain('applications-kept');
  });

  it('keeps off what an older label keeps off', () => {
    const { spec, errors } = convert(SECURITY, ['eso']);
    expect(spec.platform).toEqual({ security: { externalSecrets: true } });
    expect(errors).toEqual([KYVERNO]);
  });

  it('keeps on what older labels keep on, without the rest of its group', () => {
    const { spec, errors } = convert({}, ['kyverno', 'project', 'ansible']);
    expect(spec.platform).toEqual({
      security: { kyverno: true },
      cicd: { crossplaneAnsible: true },
    });
    expect(spec.autoProject).not.toBe(false);
    expect(errors).toEqual([
      'spec.labels.auto-project',
      'spec.labels["cicd-platform/crossplane-ansible"]',
      KYVERNO,
    ]);
  });

  it.each([
    ['an older label that the import overwrites', {}, 'umbrella'],
    ['a label’s absence', { own: 'yes' }, 'unlabelled'],
  ])('stops for another set that goes by %s', (_, labels, set) => {
    expect(convert(labels, [set]).errors).toEqual([`ApplicationSet ${set}`]);
  });

  it('only warns of what the import does not touch', () => {
    const labels = { ...SECURITY, 'security-platform/kyverno': 'true' };
    expect(convert(labels, ['eso', 'theirs'])).toMatchObject({
      spec: { platform: { security: { kyverno: true } } },
      errors: [],
      warnings: ['ApplicationSet kyverno', 'ApplicationSet theirs'],
    });
  });

  it('goes by the Secret’s metadata, and stops if that is outdated', () => {
    const secret = { 'security-platform/kyverno': 'false' };
    expect(convert(SECURITY, ['eso'], secret).errors).toEqual([]);
    expect(convert(SECURITY, ['eso', 'kyverno'], secret).errors).toEqual([
      'ApplicationSet kyverno',
    ]);
  });
});
