import {
  KclRuntime,
  loadConfigurations,
  runPipeline,
} from '@cluster-registration/crossplane';
import { asComposed } from '../simulators/compose/composedResources';
import { verdictOn } from './__testUtils__/actingAs';
import { readExample } from './__testUtils__/readExample';
import { smallestXr } from './__testUtils__/smallestXr';
import { useAdmission } from './__testUtils__/useAdmission';

const ORDINARY = 'team-payments';
const PRIVILEGED = 'team-platform';
const RANCHER = {
  source: 'Rancher',
  rancher: { kubernetesVersion: 'v1.33.5+rke2r1' },
};

// Of several policies that refuse, the API server names any one, so each case breaks only one.
const ADOPTING = {
  adopt: true,
  kubeconfigSecretRef: { name: 'own', namespace: ORDINARY },
};

const cluster = (name, spec, namespace = ORDINARY) =>
  smallestXr('Cluster', name, namespace, spec);
const enrich = (name, namespace) => ({
  source: 'ArgoCD',
  existingSecretRef: { name, namespace },
});

const offender = cluster('older', {
  ...enrich('cluster-theirs'),
  labels: { tier: 'dev' },
});
const clients = useAdmission({ namespaces: {}, existing: [offender] });
const create = (xr, client = clients.gitOps) =>
  verdictOn(client.apply(xr, { dryRun: true }));

const runtime = new KclRuntime();
afterAll(() => runtime.close());
jest.setTimeout(30_000);

/** What the shipped Composition makes of a Cluster whose kubeconfig has arrived. */
async function compose(manifest) {
  const xr = await clients.gitOps.apply(manifest);
  const { composition } = loadConfigurations().find(
    ({ xrd }) => xrd.spec.names.kind === 'Cluster',
  );
  const ready = { status: { conditions: [{ type: 'Ready', status: 'True' }] } };
  const observed = { 'external-secret': ready };
  const { resources } = await runPipeline({
    runtime,
    composition,
    xr,
    observed,
    environmentConfigs: readExample('crossplane/environment-config.yaml'),
  });
  return name => asComposed(xr, name, resources[name].resource);
}

describe('a Cluster', () => {
  it.each([
    ['one', { source: 'Vault' }],
    ['cluster-x', { source: 'Vault' }],
    ['one', RANCHER],
    ['one', enrich('any', ORDINARY)],
  ])('named %s may be %j', async (name, spec) => {
    expect(await create(cluster(name, spec))).toBe('allowed');
  });

  it.each([
    ['one', enrich('cluster-one'), 'Secret argocd/cluster-one'],
    ['one', enrich('cluster-two'), 'Secret argocd/cluster-two'],
    ['one', enrich('one', PRIVILEGED), 'Secret team-platform/one'],
    ['cluster-x', enrich('cluster-x'), 'Secret argocd/cluster-x'],
    ['one', { argocdNamespace: ORDINARY }, 'Argo CD does not run in'],
    ['one', { labels: { 'allow-all': 'true' } }, 'The label allow-all'],
    ['one', { labels: { tier: 'dev' } }, 'The label tier: dev'],
    ['one', { adopt: true }, 'adopt takes over'],
  ])('named %s may not be %j', async (name, spec, message) => {
    expect(await create(cluster(name, spec))).toContain(message);
  });

  it('is judged again when its source changes', async () => {
    const xr = await clients.gitOps.apply(cluster('changing'));
    const spec = enrich('cluster-two');
    expect(await verdictOn(clients.gitOps.patch(xr, { spec }))).toContain(
      'Secret argocd/cluster-two',
    );
  });

  it.each([
    [{ vault: { entry: '../team-platform/one' } }, 'spec.vault.entry'],
    [
      {
        ...RANCHER,
        rancher: {
          ...RANCHER.rancher,
          credentialsSecretName: 'team-platform/rancher',
        },
      },
      'spec.rancher.credentialsSecretName',
    ],
  ])('cannot leave its namespace through %j', async (spec, field) => {
    await expect(create(cluster('one', spec))).rejects.toThrow(
      `${field}: Invalid value`,
    );
  });

  it("reads Vault in its own namespace's folder", async () => {
    const part = await compose(cluster('entry', { vault: { entry: 'other' } }));
    const { data } = part('external-secret').spec.forProvider.manifest.spec;
    expect(data[0].remoteRef.key).toBe('team-payments/other');
  });
});

describe('what a Cluster composes', () => {
  it.each([
    ['from Vault', cluster('vault')],
    ['from Rancher', cluster('rancher', RANCHER)],
    ['from Argo CD', cluster('argo', enrich('cluster-argo', ORDINARY))],
    ['with a privilege', cluster('adopted', { adopt: true }, PRIVILEGED)],
    ['with a violation that is older than the policies', offender],
  ])('is accepted %s', async (_case, xr) => {
    const registration = (await compose(xr))('registration');
    expect(await create(registration, clients.crossplane)).toBe('allowed');
  });

  it('is refused from anybody but Crossplane', async () => {
    const registration = (await compose(cluster('forged')))('registration');
    expect(await create(registration)).toContain(
      'Secret argocd/team-payments.forged.kubeconfig',
    );
    registration.spec = ADOPTING;
    expect(await create(registration)).toContain('adopt takes over');
  });

  it('cannot be edited past the limits', async () => {
    const registration = await clients.crossplane.apply(
      (await compose(cluster('edited')))('registration'),
    );
    const spec = {
      kubeconfigSecretRef: { name: 'team-platform.one.kubeconfig' },
    };
    expect(
      await verdictOn(clients.gitOps.patch(registration, { spec })),
    ).toContain('Secret argocd/team-platform.one.kubeconfig');
  });

  it('gives no pass to the Compositions of other kinds', async () => {
    const registration = (await compose(cluster('foreign')))('registration');
    registration.metadata.ownerReferences[0].apiVersion = 'example.org/v1';
    expect(await create(registration, clients.crossplane)).toContain(
      'may not use the Secret',
    );
    registration.spec = ADOPTING;
    expect(await create(registration, clients.crossplane)).toContain(
      'adopt takes over',
    );
  });
});
