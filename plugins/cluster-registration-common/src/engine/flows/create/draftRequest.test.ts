import fc from 'fast-check';
import { parse } from 'yaml';
import { draft, errorsOf, profile } from '../../../__testUtils__/requests';
import { DEFAULT_CATALOGUE } from '../../../kinds/registration/catalogue/defaultCatalogue';
import { renderClusterbookCluster } from '../../../kinds/registration/operator/renderClusterbookCluster';
import { formatErrors } from '../../findings/findings';
import { applyDefaults } from '../../schema/applyDefaults';

const kubeconfigSecretRef = {
  name: 'team-payments.payments.edge-1.kubeconfig',
};

describe('the file', () => {
  it('holds nothing but the name, the place, the owner and its Secret by default', () => {
    const { file, findings } = draft();
    expect(findings).toEqual([]);
    expect(file).toEqual({
      path: 'clusters/team-payments/edge-1.yaml',
      content: `apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: edge-1
  namespace: team-payments
  annotations:
    backstage.io/owner: group:default/payments
spec:
  kubeconfigSecretRef:
    name: team-payments.payments.edge-1.kubeconfig
`,
    });
  });

  it('is the same however the request was spelt', () => {
    const terse = draft({
      spec: {
        labels: { a: '1', b: '2' },
        platform: { cicd: { kro: true, dapr: true } },
      },
    });
    const wordy = draft({
      owner: 'Group:default/Payments',
      namespace: 'team-payments',
      description: '',
      labels: {},
      spec: {
        platform: {
          storage: { longhorn: false },
          cicd: { dapr: true, tekton: false, kro: true },
        },
        annotations: {},
        network: { releaseOnDelete: false },
        autoProject: true,
        labels: { b: '2', a: '1' },
      },
    });
    expect(wordy.file).toEqual(terse.file);
  });

  it('keeps a value that equals the environment’s, and a false that is not the default', () => {
    const spec = {
      network: { key: '10.31.103', createDNS: false },
      autoProject: false,
    };
    expect(parse(draft({ spec }).file.content).spec).toEqual({
      ...spec,
      kubeconfigSecretRef,
    });
  });

  it('means to the API server what the request meant', () => {
    const toggles = fc.array(
      fc.tuple(fc.constantFrom(...DEFAULT_CATALOGUE.components), fc.boolean()),
    );
    fc.assert(
      fc.property(
        toggles,
        fc.boolean(),
        fc.boolean(),
        (chosen, autoProject, releaseOnDelete) => {
          const platform = {};
          for (const [{ group, key }, on] of chosen) {
            platform[group] = { ...platform[group], [key]: on };
          }
          const spec = { platform, autoProject, network: { releaseOnDelete } };
          const { content } = draft({ spec }).file;
          const schema = profile.schema.properties.spec;
          expect(applyDefaults(parse(content).spec, schema)).toEqual(
            applyDefaults({ ...spec, kubeconfigSecretRef }, schema),
          );
          expect(content.match(/: false/g) ?? []).toHaveLength(
            autoProject ? 0 : 1,
          );
        },
      ),
      { seed: 2, numRuns: 40 },
    );
  });

  it('leaves a false toggle out, and the cluster still gets the label that says so', () => {
    const { manifest } = draft({
      spec: {
        platform: { network: { certManagerInstall: true, ciliumLb: false } },
      },
    });
    expect(
      renderClusterbookCluster(
        manifest,
        { network: { key: '10.31.103' } },
        DEFAULT_CATALOGUE,
      ),
    ).toMatchObject({
      resource: {
        spec: {
          labels: {
            'network-platform': 'true',
            'network-platform/cilium-lb': 'false',
          },
        },
      },
    });
  });

  it('writes a preset out, with the spec merged over it', () => {
    const spec = {
      labels: { env: null },
      platform: { security: { kyverno: false }, cicd: { kro: true } },
    };
    expect(draft({ preset: 'secure', spec }).manifest.spec).toEqual({
      kubeconfigSecretRef,
      platform: { cicd: { kro: true }, security: { externalSecrets: true } },
    });
  });

  it.each([
    'a: b',
    'a #b',
    '*.example.com',
    'x\nkind: Secret\n---\n',
    'no',
    '10.30',
    // eslint-disable-next-line no-template-curly-in-string
    '${{ secrets.token }}',
    '{% for i in range(9) %}x{% endfor %}',
  ])('keeps the text %j as text', text => {
    const { file, findings } = draft({
      description: text,
      spec: { annotations: { note: text } },
    });
    expect(findings).toEqual([]);
    for (const version of ['1.1', '1.2'] as const) {
      expect(parse(file.content, { version })).toMatchObject({
        kind: 'ClusterRegistration',
        metadata: { annotations: { 'kubernetes.io/description': text } },
        spec: { annotations: { note: text } },
      });
    }
  });
});

describe('refusals', () => {
  it.each([
    'Edge_1',
    '-edge',
    'edge-',
    'edge 1',
    'édge',
    'a'.repeat(64),
    'edge.1',
    'edge\n',
    '../other',
    'a/../../b',
    '/outside',
    '..\\other',
    '%2e%2e%2fother',
    '.git/config',
  ])('refuses %j as a name and as a namespace', text => {
    expect(errorsOf(draft({ name: text }))).toEqual([
      'invalid-name at metadata.name',
    ]);
    expect(errorsOf(draft({ namespace: text }))).toContain(
      'not-allowed at metadata.namespace',
    );
  });

  it.each([
    [{ name: '' }, 'metadata.name: A name is required.'],
    [
      { owner: '' },
      'An owner is required. Choose from: group:default/payments, group:default/platform.',
    ],
    [
      { owner: 'billing' },
      'You cannot make requests for the owner "group:default/billing".',
    ],
    [
      { owner: 'platform' },
      'metadata.namespace: A namespace is required. Choose from: team-platform, infra.',
    ],
    [
      { namespace: 'infra' },
      'group:default/payments cannot use the namespace "infra".',
    ],
    [
      { annotations: { 'backstage.io/owner': 'platform' } },
      'The annotation names "platform"',
    ],
    [
      { preset: 'secur' },
      'preset: There is no preset "secur". Did you mean "secure"?',
    ],
    [
      { spec: { platform: { cicd: { tekon: true } } } },
      'spec.platform.cicd.tekon: There is no such field. Did you mean "tekton"?',
    ],
    [
      { spec: { platform: { cicd: { tekon: false } } } },
      'spec.platform.cicd.tekon: There is no such field.',
    ],
    [
      { spec: { platform: { network: { 'cilium-lb': true } } } },
      'Did you mean "ciliumLb"?',
    ],
    [
      { spec: { platform: { cicd: { tekton: 'false' } } } },
      'spec.platform.cicd.tekton: Must be true or false, not "false".',
    ],
    [
      { spec: { platform: ['tekton'] } },
      'spec.platform: Must be a set of fields',
    ],
    [
      { spec: { network: { key: 10.31 } } },
      'spec.network.key: Must be text, not 10.31.',
    ],
    [{ spec: { network: { key: '10.31.103.0/24' } } }, 'first three numbers'],
    [
      { spec: { constructor: {} } },
      'spec.constructor: There is no such field.',
    ],
    [
      { spec: JSON.parse('{"__proto__":{"adopt":true}}') },
      'spec.__proto__: There is no such field.',
    ],
    [
      { labels: { 'bad key!': 'x' } },
      'metadata.labels["bad key!"]: This is not a valid key.',
    ],
    [
      { labels: { a: 'not valid' } },
      'metadata.labels.a: "not valid" is not a valid label value.',
    ],
    [{ spec: { labels: { 'bad key!': 'x' } } }, 'spec.labels:'],
    [
      { spec: { managementPolicies: ['Observe', 'bad key!'] } },
      'spec.managementPolicies[1]:',
    ],
    [
      {
        spec: {
          kubeconfigSecretRef: { name: 'edge-1' },
          existingSecretRef: { name: 'edge-1' },
        },
      },
      'Set kubeconfigSecretRef or existingSecretRef, not both.',
    ],
    [
      {
        spec: {
          network: { createDNS: false },
          platform: { cicd: { kargo: true } },
        },
      },
      'Kargo needs a DNS name. Switch on spec.network.createDNS',
    ],
    [
      { spec: { environmentConfig: 'other' } },
      'spec.network.key: No address pool is set',
    ],
    [
      { description: 'x # +argocd:skip-file-rendering' },
      'would make Argo CD ignore the whole file',
    ],
    [{ description: 'half a \ud83d' }, 'broken character'],
    [{ description: 'x'.repeat(300_000) }, '256 KiB'],
  ])('case %#', (request, expected) => {
    expect(formatErrors(draft(request).findings)).toContain(expected);
  });

  it('never throws, whatever JSON stands where', () => {
    const keys = fc.constantFrom(
      'platform',
      'cicd',
      'tekton',
      'network',
      'key',
      'lbRange',
      'labels',
      'settings',
      'vault',
      'kubeconfigSecretRef',
      'existingSecretRef',
      'name',
      'managementPolicies',
      'server',
    );
    const { object } = fc.letrec(tie => ({
      object: fc.dictionary(
        keys,
        fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), tie('object')),
        { maxKeys: 3 },
      ),
    }));
    fc.assert(
      fc.property(object, spec => {
        expect(parse(draft({ spec }).file.content).metadata.name).toBe(
          'edge-1',
        );
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

describe('what a team may use', () => {
  const platform = { owner: 'platform', namespace: 'infra' };
  const kubeconfig = (namespace, name) => ({
    spec: { kubeconfigSecretRef: { namespace, name } },
  });

  it.each([
    ['its own namespace', kubeconfig('team-payments', 'anything')],
    ['its own pattern', kubeconfig('argocd', 'payments-admin')],
    [
      'a harmless value of a privileged label',
      { spec: { labels: { 'allow-all': 'false', tier: 'prod' } } },
    ],
    [
      'a privileged team’s powers',
      { ...platform, spec: { adopt: true, labels: { 'allow-all': 'true' } } },
    ],
  ])('allows %s', (_, request) => {
    expect(errorsOf(draft(request))).toEqual([]);
  });

  it.each([
    [
      'another namespace',
      kubeconfig('team-platform', 'edge-1'),
      'spec.kubeconfigSecretRef',
    ],
    [
      'another cluster’s kubeconfig',
      kubeconfig(undefined, 'edge-2'),
      'spec.kubeconfigSecretRef',
    ],
    [
      'a name that is another team’s Secret',
      { name: 'billing-admin', ...kubeconfig(undefined, 'billing-admin') },
      'spec.kubeconfigSecretRef',
    ],
    [
      'a detour through argocdNamespace',
      { spec: { argocdNamespace: 'team-payments' } },
      'spec.argocdNamespace',
    ],
    [
      'a privileged team too',
      { ...platform, ...kubeconfig('argocd', 'payments-admin') },
      'spec.kubeconfigSecretRef',
    ],
    [
      'another cluster’s Argo CD Secret',
      { name: 'cluster-x', spec: { existingSecretRef: { name: 'cluster-x' } } },
      'spec.existingSecretRef',
    ],
    [
      'a privileged label',
      { spec: { labels: { 'allow-all': 'true' } } },
      'spec.labels.allow-all',
    ],
    [
      'a privileged label by pattern',
      { spec: { labels: { 'shop-pr-preview': 'true' } } },
      'spec.labels.shop-pr-preview',
    ],
    [
      'a name that is an Argo CD Secret',
      { name: 'cluster-x', ...kubeconfig(undefined, 'cluster-x') },
      'spec.kubeconfigSecretRef',
    ],
    [
      'a privileged label in other words',
      { spec: { labels: { 'allow-all': 'yes' } } },
      'spec.labels.allow-all',
    ],
    [
      'a privileged value',
      { spec: { labels: { tier: 'dev' } } },
      'spec.labels.tier',
    ],
    ['adopting', { spec: { adopt: true } }, 'spec.adopt'],
    [
      'another Composition',
      { spec: { crossplane: { compositionRef: { name: 'x' } } } },
      'spec.crossplane',
    ],
  ])('refuses %s', (_, request, path) => {
    expect(errorsOf(draft(request))).toEqual([`not-allowed at ${path}`]);
  });
});

it('describes what will apply, and where each value comes from', () => {
  const { description } = draft({
    preset: 'secure',
    spec: { kubeconfigSecretRef: { name: 'payments-a', key: 'value' } },
  });
  expect(description.features).toEqual([
    { group: 'Security', items: ['External Secrets', 'Kyverno'] },
  ]);
  expect(description.settings).toEqual([
    { label: 'Nodes’ subnet', value: '10.31.103', source: 'platform default' },
    { label: 'DNS record', value: 'yes', source: 'default' },
    {
      label: 'Kubeconfig Secret',
      value: 'argocd/payments-a',
      source: 'chosen',
    },
    { label: 'Label', value: 'env=prod', source: 'chosen' },
  ]);
  expect(description.prerequisites[0].command).toBe(
    'kubectl create secret generic payments-a --namespace argocd --from-file=value=./kubeconfig.yaml',
  );
});

it('hides no choice from a reviewer', () => {
  const spec = {
    managementPolicies: ['Observe'],
    autoProject: false,
    network: { releaseOnDelete: true, lbRange: { count: 3 } },
    annotations: { a: 'b' },
  };
  const chosen = draft({ spec }).description.settings.filter(
    ({ source }) => source === 'chosen',
  );
  expect(chosen.map(({ label, value }) => `${label}: ${value}`)).toEqual([
    'Load balancer range: 3 addresses',
    'Annotation: a=b',
    'Release the address on deletion: yes',
    'Create an Argo CD project: no',
    'Management policies: Observe',
  ]);
});

it('keeps text that a GitOps tool would fill in as text, or refuses it', () => {
  const { manifest, findings } = draft({ description: 'Uses ${TOKEN}' });
  expect(errorsOf({ findings })).toEqual([]);
  expect(manifest.metadata.annotations).toMatchObject({
    'kustomize.toolkit.fluxcd.io/substitute': 'disabled',
  });
  expect(errorsOf(draft({ description: '<path:secret/a#token>' }))).toEqual([
    expect.stringMatching(/^unsafe-text at metadata.annotations/),
  ]);
});
