/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["expect*"] }] */
import { eventually } from '../__testUtils__/eventually';
import { inCheckout } from '../checkout';
import { KINDS, refTo } from '../kubernetes/kinds';
import { readManifests } from '../kubernetes/readManifests';
import { valueIn } from '../kubernetes/secrets';
import { borrowSandbox } from '../startSandbox';

jest.setTimeout(120_000);

let sandbox;
let client;
let rancher;
let vault;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 100 });
  client = sandbox.kubernetes.client;
  ({ rancher } = sandbox.simulators.rancher);
  ({ vault } = sandbox.simulators.vault);
});
afterAll(() => sandbox?.stop());

const apiVersion = 'cluster.stuttgart-things.com/v1alpha1';
const xr = (kind, name, spec = {}, namespace = 'team-payments') => ({
  ...refTo({ apiVersion, kind }, name, namespace),
  spec,
});
const BUILD = {
  kubernetesVersion: 'v1.33.5+rke2r1',
  machinePools: [{ name: 'main' }],
};
const built = (name, more = {}, options = {}) =>
  xr('Cluster', name, {
    source: 'Rancher',
    rancher: { ...BUILD, ...options },
    ...more,
  });

const argoSecret = name => refTo(KINDS.secret, `cluster-${name}`, 'argocd');
const delivered = name =>
  refTo(KINDS.secret, `team-payments.${name}.kubeconfig`, 'argocd');
const expectReason = (ref, reason) =>
  eventually(async () =>
    expect((await client.get(ref))?.status).toMatchObject({ reason }),
  );
const expectReady = ref =>
  eventually(async () =>
    expect((await client.get(ref))?.status?.conditions).toContainEqual(
      expect.objectContaining({ type: 'Ready', status: 'True' }),
    ),
  );

const PARTS = [
  ...['Cluster', 'RancherCluster', 'ClusterRegistration'].map(kind => ({
    apiVersion,
    kind,
  })),
  KINDS.workspace,
  KINDS.pushSecret,
  KINDS.object,
  KINDS.usage,
];
const listAll = async kinds =>
  (await Promise.all(kinds.map(kind => client.list(kind)))).flat();
const expectNoParts = name =>
  eventually(async () =>
    expect(
      (await listAll(PARTS)).filter(({ metadata }) =>
        metadata.name.startsWith(name),
      ),
    ).toEqual([]),
  );

it("gives Argo CD Rancher's kubeconfig, and shows it in nothing but Secrets", async () => {
  const cluster = built('secretive');
  await client.apply(cluster);
  await expectReady(cluster);

  const { id, kubeconfig, nodeCommand } = rancher.clusters.get('secretive');
  const token = kubeconfig.match(/token: (\w+)/)[1];
  const secret = await client.get(argoSecret('secretive'));
  expect(valueIn(secret, 'config')).toContain(token);
  expect(valueIn(secret, 'server')).toBe(
    `https://rancher.invalid/k8s/clusters/${id}`,
  );
  expect((await client.get(cluster)).status).toMatchObject({
    registered: true,
    rancher: { clusterId: id },
  });

  const visible = JSON.stringify(
    await listAll([...PARTS, KINDS.externalSecret, KINDS.clusterbookCluster]),
  );
  expect(visible).toContain(id);
  for (const value of [token, kubeconfig, nodeCommand, 'token-of-payments']) {
    expect(visible).not.toContain(value);
    expect(visible).not.toContain(btoa(value));
  }
});

it('leaves everything running when the XR goes, and picks it up again', async () => {
  const cluster = built('survivor');
  await client.apply(cluster);
  await expectReady(cluster);
  const { ip, rancher: facts } = (await client.get(cluster)).status;

  await client.delete(cluster);
  await expectNoParts('survivor');
  expect(rancher.clusters.has('survivor')).toBe(true);
  expect(await client.get(delivered('survivor'))).toBeDefined();
  expect(await client.get(argoSecret('survivor'))).toBeDefined();

  await client.apply(cluster);
  await expectReady(cluster);
  expect((await client.get(cluster)).status).toMatchObject({
    ip,
    rancher: facts,
  });
});

it('destroys the machines only after the operator has let go', async () => {
  const cluster = built(
    'doomed',
    { managementPolicies: ['Observe', 'Create', 'Update', 'Delete'] },
    { destroyOnDelete: true },
  );
  await client.apply(cluster);
  await expectReady(cluster);

  await sandbox.simulators.operator.stop();
  try {
    await client.delete(cluster);
    await eventually(async () => {
      const waiting = await client.get(
        refTo(KINDS.clusterbookCluster, 'doomed'),
      );
      expect(waiting.metadata.deletionTimestamp).toBeDefined();
    });
    await new Promise(resolve => setTimeout(resolve, 500));
    expect(rancher.clusters.has('doomed')).toBe(true);
    expect(await client.get(delivered('doomed'))).toBeDefined();
  } finally {
    await sandbox.simulators.operator.start();
  }

  await expectNoParts('doomed');
  expect(rancher.clusters.has('doomed')).toBe(false);
  expect(vault.entries.has('rancher/team-payments/doomed')).toBe(false);
  expect(await client.get(delivered('doomed'))).toBeUndefined();
  expect(await client.get(argoSecret('doomed'))).toBeUndefined();
});

it('reserves nothing until the kubeconfig is in Vault', async () => {
  const cluster = xr('Cluster', 'imported', { source: 'Vault' });
  sandbox.simulators.kubeconfigs.withhold('imported');
  await client.apply(cluster);
  await expectReason(cluster, 'KubeconfigUnavailable');
  expect(
    await client.get(refTo(KINDS.clusterbookCluster, 'imported')),
  ).toBeUndefined();

  await sandbox.simulators.kubeconfigs.supply('imported');
  await expectReady(cluster);
  expect(valueIn(await client.get(delivered('imported')), 'kubeconfig')).toBe(
    vault.read('team-payments/imported', 'kubeconfig'),
  );
});

it('enriches a Secret that Argo CD has', async () => {
  const cluster = xr('Cluster', 'existing', {
    source: 'ArgoCD',
    existingSecretRef: { name: 'cluster-existing' },
  });
  await client.apply(cluster);
  await expectReady(cluster);
  expect((await client.get(cluster)).status.secretName).toBe(
    'cluster-existing',
  );
});

it("keeps one team's cluster from another that picks its name", async () => {
  const first = xr('RancherCluster', 'twin', BUILD);
  await client.apply(first);
  await expectReady(first);
  const record = rancher.clusters.get('twin');

  const second = xr(
    'RancherCluster',
    'twin',
    { ...BUILD, destroyOnDelete: true },
    'team-platform',
  );
  await client.apply(second);
  await expectReason(second, 'ProvisioningFailed');
  await client.delete(second);
  await eventually(async () =>
    expect(await client.list(KINDS.workspace, 'team-platform')).toEqual([]),
  );
  expect(rancher.clusters.get('twin')).toBe(record);
});

it('waits for credentials, and says so', async () => {
  const cluster = built('late', {}, { credentialsSecretName: 'late' });
  await client.apply(cluster);
  await expectReason(cluster, 'CredentialsMissing');
  await client.apply({
    ...refTo(KINDS.secret, 'late', 'team-payments'),
    stringData: { url: 'https://rancher.invalid', token: 'late' },
  });
  await expectReady(cluster);
});

it.each([
  ['RancherCluster', 'first-built', BUILD],
  ['ClusterRegistration', 'first-registered', {}],
])(
  'leaves a %s to itself when a Cluster picks its name',
  async (kind, name, spec) => {
    const first = xr(kind, name, spec);
    await client.apply(first);
    await expectReady(first);
    const before = await client.get(first);
    const machines = rancher.clusters.get(name);

    const second = built(name, {}, { destroyOnDelete: true });
    await client.apply(second);
    await expectReason(second, 'NameTaken');
    expect((await client.get(second)).status.conditions).toContainEqual(
      expect.objectContaining({ type: 'Ready', status: 'False' }),
    );
    await client.delete(second);
    await eventually(async () =>
      expect(await client.get(second)).toBeUndefined(),
    );

    const after = await client.get(first);
    expect(after.spec).toEqual(before.spec);
    expect(after.metadata.ownerReferences).toBeUndefined();
    expect(rancher.clusters.get(name)).toBe(machines);

    await client.apply(second);
    await expectReason(second, 'NameTaken');
    await client.delete(first);
    await expectReady(second);
  },
);

// A policy comes into force after a moment.
const expectRefusal = spec =>
  eventually(() =>
    expect(
      client.apply(xr('ClusterRegistration', 'probe', spec), { dryRun: true }),
    ).rejects.toMatchObject({ status: 403 }),
  );

// Last, because the policies stay.
describe('with every shipped policy in force', () => {
  beforeAll(async () => {
    for (const manifest of [
      ...readManifests(inCheckout('examples/teams')),
      ...readManifests(inCheckout('examples/crossplane')).filter(({ kind }) =>
        kind.startsWith('ValidatingAdmissionPolicy'),
      ),
      ...readManifests(inCheckout('examples/admission')),
    ]) {
      await client.apply(manifest);
    }
    await expectRefusal({
      crossplane: { compositionRef: { name: 'other' } },
      kubeconfigSecretRef: { name: 'own', namespace: 'team-payments' },
    });
    await expectRefusal({ kubeconfigSecretRef: { name: 'other' } });
    // Until the EnvironmentConfigs are listed, their policy refuses everything.
    await eventually(() =>
      client.apply(xr('Cluster', 'probe', { source: 'Vault' }), {
        dryRun: true,
      }),
    );
  });

  it.each([
    xr('ClusterRegistration', 'policed', {
      kubeconfigSecretRef: {
        name: 'team-payments.payments.policed.kubeconfig',
      },
    }),
    xr('Cluster', 'policed-vault', { source: 'Vault' }),
    built('policed-rancher'),
  ])('registers $metadata.name for an ordinary team', async cluster => {
    await client.apply(cluster);
    await expectReady(cluster);
  });

  it.each(['cluster-registration', 'rancher-cluster', 'cluster'])(
    'admits the examples of %s',
    async configuration => {
      const examples = readManifests(
        inCheckout('packages/crossplane', configuration, 'examples'),
      );
      expect(examples).toHaveLength(3);
      for (const example of examples) {
        await client.apply(example, { dryRun: true });
      }
    },
  );
});
