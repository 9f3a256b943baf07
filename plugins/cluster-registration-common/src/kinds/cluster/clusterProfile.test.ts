import { describeManifest } from '../../engine/profile/describeManifest';
import { validateManifest } from '../../engine/profile/validateManifest';
import { applyDefaults } from '../../engine/schema/applyDefaults';
import { summarize } from '../../engine/status/summarize';
import { RANCHER_REASONS } from '../rancher/constants';
import { ENVIRONMENT_LABEL } from '../registration/constants';
import { clusterProfile } from './clusterProfile';
import { CLUSTER_REASONS } from './constants';

const VERSION = 'v1.33.5+rke2r1';
const VSPHERE = {
  cloudCredential: 'a',
  datacenter: 'a',
  datastore: 'a',
  network: 'a',
  template: 'a',
};

const contextWith = (data = {}) => ({
  related: [
    {
      metadata: { name: 'shared', labels: { [ENVIRONMENT_LABEL]: 'default' } },
      data: {
        network: { key: '10.31.103' },
        rancher: { kubernetesVersions: [VERSION], vsphere: VSPHERE },
        ...data,
      },
    },
  ],
});
const cluster = (spec, status = undefined) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'Cluster',
  metadata: { name: 'edge', namespace: 'team-a' },
  spec,
  ...(status && { status }),
});
const built = rancher => ({
  source: 'Rancher',
  rancher: { kubernetesVersion: VERSION, ...rancher },
});
const POOLED = built({ machinePools: [{ name: 'main', quantity: 3 }] });

it.each([
  [POOLED, contextWith(), []],
  [
    { ...POOLED, platform: { network: { ciliumLb: true } } },
    contextWith(),
    ['error cilium-missing at spec.rancher.cni'],
  ],
  [
    { ...built({ cni: 'cilium' }), platform: { network: { ciliumLb: true } } },
    contextWith(),
    ['info cilium-features at spec.rancher.cni'],
  ],
  [
    POOLED,
    contextWith({ rancher: {} }),
    ['error placement-missing at spec.rancher.machinePools'],
  ],
  [
    { ...POOLED, network: { key: '10.31.103' } },
    {},
    ['info not-checked at spec.rancher.machinePools'],
  ],
  [
    built({ machinePools: [{ name: 'a' }, { name: 'b' }] }),
    contextWith(),
    ['warning even-control-plane at spec.rancher.machinePools'],
  ],
  [
    built({ kubernetesVersion: 'v1.43.5+rke2r1' }),
    contextWith(),
    ['warning version-not-offered at spec.rancher.kubernetesVersion'],
  ],
  [
    built({ destroyOnDelete: true }),
    contextWith(),
    ['warning left-registered at spec.rancher.destroyOnDelete'],
  ],
  [
    {
      source: 'Vault',
      platform: { cicd: { openebs: true }, storage: { openebs: true } },
    },
    contextWith(),
    [expect.stringMatching(/^error component-excludes at spec\.platform/)],
  ],
])('checks %j', (spec, context, expected) => {
  const findings = validateManifest(cluster(spec), clusterProfile, {
    ...context,
    previous: 'none',
  });
  expect(
    findings.map(
      ({ severity, code, path }) => `${severity} ${code} at ${path}`,
    ),
  ).toEqual(expected);
});

it('is taken to be registered when only its earlier file is known', () => {
  const inPool = key => cluster({ source: 'Vault', network: { key } });
  const previous = clusterProfile.assumeLive(inPool('10.31.103'));
  expect(
    validateManifest(inPool('10.31.104'), clusterProfile, { previous }),
  ).toMatchObject([{ severity: 'error', path: 'spec.network.key' }]);
});

it("asks for a registration's privileges", () => {
  const spec = {
    source: 'Vault',
    argocdNamespace: 'other',
    labels: { tier: 'dev' },
  };
  const manifest = applyDefaults(cluster(spec), clusterProfile.schema);
  const paths = clusterProfile
    .privileges(manifest, contextWith())
    .map(({ path }) => path);
  expect(paths).toEqual(
    expect.arrayContaining(['spec.argocdNamespace', 'spec.labels.tier']),
  );
  expect(paths).not.toContain('spec.kubeconfigSecretRef');
});

describe('its description', () => {
  const describeIt = (spec, status, context = contextWith()) =>
    describeManifest(cluster(spec, status), clusterProfile, context);

  it('has the components and the pool, and asks for no Secret', () => {
    const described = describeIt({
      ...POOLED,
      platform: { security: { kyverno: true } },
    });
    expect(described).toMatchObject({
      features: [{ items: ['Kyverno'] }],
      prerequisites: [],
    });
    const values = described.settings.map(({ value }) => value);
    expect(values).toEqual(
      expect.arrayContaining([
        VERSION,
        '10.31.103',
        'the machines keep running',
      ]),
    );
    expect(values).not.toContain('argocd/edge');
  });

  it("names the entry in Vault by the environment's layout, until it is there", () => {
    const spec = { source: 'Vault', vault: { entry: 'old' } };
    const context = contextWith({
      kubeconfigs: { importPath: 'k/{namespace}/{entry}' },
    });
    expect(describeIt(spec, undefined, context).prerequisites[0].text).toMatch(
      /^Put the cluster’s kubeconfig in Vault.*k\/team-a\/old/,
    );
    expect(describeIt(spec, { reason: 'Registered' }).prerequisites).toEqual(
      [],
    );
  });

  it('keeps an unchecked value out of a command', () => {
    const commandFor = credentialsSecretName =>
      describeIt(built({ credentialsSecretName }), {
        reason: 'CredentialsMissing',
      }).prerequisites[0].command;
    expect(commandFor('mine')).toContain('generic mine --namespace team-a');
    expect(commandFor('a; b')).toBeUndefined();
  });
});

it.each(
  Object.keys({ ...CLUSTER_REASONS, ...RANCHER_REASONS }).filter(
    reason => reason !== 'Provisioned',
  ),
)('explains %s, even on a cluster that is registered', reason => {
  const conditions = ['Ready', 'Registered'].map(type => ({
    type,
    status: 'True',
  }));
  const live = cluster(POOLED, { reason, conditions });
  const { phase, explanation } = summarize(
    { proposed: false, merged: true, live },
    clusterProfile.status,
    0,
  );
  expect(['Provisioning', 'Blocked']).toContain(phase);
  expect(explanation).toMatch(/\.$/);
});
