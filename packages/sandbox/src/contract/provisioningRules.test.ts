import {
  applyMergePatch,
  clusterProfile,
  formatErrors,
  rancherClusterProfile,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useKubernetes } from './__testUtils__/useKubernetes';

const kubernetes = useKubernetes();

const PROFILES = {
  Cluster: clusterProfile,
  RancherCluster: rancherClusterProfile,
};

let count = 0;
const xrOf = (kind, spec, name = `edge-${++count}`) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind,
  metadata: { name, namespace: 'default' },
  spec,
});

/** The API server's verdict and the portal's. Empty means accepted. */
async function verdicts(xr, previous = 'unknown') {
  return {
    server: await kubernetes.client.apply(xr, { dryRun: true }).then(
      () => '',
      error => error.message,
    ),
    portal: formatErrors(validateManifest(xr, PROFILES[xr.kind], { previous })),
  };
}

async function verdictsOnChange(xr, change, status = {}) {
  await kubernetes.client.apply(xr);
  const previous = await kubernetes.client.patchStatus(xr, status);
  return verdicts(applyMergePatch(xr, { spec: change }), previous);
}

const both = words => {
  const verdict = words ? expect.stringContaining(words) : '';
  return { server: verdict, portal: verdict };
};

const BARE = { kubernetesVersion: 'v1.33.5+rke2r1' };
const pools = (...list) => ({
  machinePools: list.map(([name, role]) => ({ name, role })),
});
const RANCHER = { source: 'Rancher', rancher: BARE };
const VAULT = { source: 'Vault' };
const ARGOCD = { source: 'ArgoCD', existingSecretRef: { name: 'known' } };
const REGISTERED = {
  registered: true,
  pinned: { networkKey: '10.31.103', argocdNamespace: 'argocd' },
};

describe.each([
  ['RancherCluster', spec => spec],
  ['Cluster', rancher => ({ source: 'Rancher', rancher })],
])('what Rancher builds for a %s', (kind, wrap) => {
  it.each([
    ['v1.9.9+rke2r1', 'v1.10.0+rke2r1', ''],
    ['v1.10.0+rke2r1', 'v1.9.11+rke2r1', 'cannot be downgraded'],
    ['v1.33.9+rke2r3', 'v1.33.10+rke2r1', ''],
    ['v1.33.10+rke2r1', 'v1.33.9+rke2r3', 'cannot be downgraded'],
    ['v1.33.5+rke2r9', 'v1.33.5+rke2r10', ''],
    ['v1.33.5+rke2r10', 'v1.33.5+rke2r9', 'cannot be downgraded'],
    ['v1.33.5+k3s1', 'v1.33.5+k3s2', ''],
    ['v1.33.5+k3s2', 'v1.33.5+k3s1', 'cannot be downgraded'],
    ['v1.33.5+k3s1', 'v1.33.6+rke2r1', 'between RKE2 and K3s'],
    ['v1.31.5+k3s1', 'v1.33.0+k3s1', 'one minor version'],
    ['v1.33.5+k3s1', 'latest', 'kubernetesVersion'],
  ])('from %s to %s: "%s"', async (from, to, words) => {
    expect(
      await verdictsOnChange(
        xrOf(kind, wrap({ kubernetesVersion: from })),
        wrap({ kubernetesVersion: to }),
      ),
    ).toEqual(both(words));
  });

  it.each([
    [pools(['a', 'Worker']), 'ControlPlane or All'],
    [pools(['a', 'ControlPlane']), 'Worker or All'],
    [{ kubernetesVersion: 'v1.33.5+k3s1', cni: 'cilium' }, 'its own network'],
    [{ kubernetesVersion: '1.33' }, 'kubernetesVersion'],
  ])('cannot be %j', async (spec, words) => {
    expect(await verdicts(xrOf(kind, wrap({ ...BARE, ...spec })))).toEqual(
      both(words),
    );
  });

  it.each([
    [{}, { cni: 'cilium' }, 'plugin cannot change'],
    [{ cni: 'cilium' }, { cni: null }, 'plugin cannot change'],
    [{}, pools(['a', 'All']), 'cannot switch between machine pools'],
    [
      pools(['a', 'All']),
      { machinePools: null },
      'cannot switch between machine pools',
    ],
    [pools(['a', 'All']), pools(['b', 'All']), 'destroy every machine'],
    [
      pools(['a', 'All']),
      pools(['a', 'Worker'], ['b', 'All']),
      'destroy every machine',
    ],
    [pools(['a', 'All']), pools(['a', 'All'], ['b', 'All']), ''],
    [pools(['a', 'All'], ['b', 'All']), pools(['b', 'All']), ''],
  ])('from %j to %j: "%s"', async (before, change, words) => {
    expect(
      await verdictsOnChange(
        xrOf(kind, wrap({ ...BARE, ...before })),
        wrap(change),
      ),
    ).toEqual(both(words));
  });

  it.each(['local', 'c-ab12z'])('cannot be named %s', async name => {
    expect(await verdicts(xrOf(kind, wrap(BARE), name))).toEqual(
      both('Rancher keeps the name'),
    );
  });

  it('can be deleted whatever its status says', async () => {
    const { client } = kubernetes;
    const xr = xrOf(
      kind,
      wrap({ ...BARE, cni: 'canal', ...pools(['a', 'All']) }),
    );
    await client.apply({
      ...xr,
      metadata: { ...xr.metadata, finalizers: ['example.org/hold'] },
    });
    await client.patchStatus(
      xr,
      kind === 'Cluster' ? REGISTERED : { kubernetesVersion: 'v1.99.0+k3s1' },
    );
    await client.delete(xr);
    await client.patchStatus(xr, { reason: 'Deleting' });
    await client.patch(xr, { metadata: { finalizers: [] } });
    expect(await client.get(xr)).toBeUndefined();
  });
});

describe('a Cluster', () => {
  it.each([
    [VAULT, ''],
    [ARGOCD, ''],
    [{}, 'spec.source'],
    [{ source: 'Rancher' }, 'needs rancher'],
    [{ ...VAULT, rancher: BARE }, 'needs rancher'],
    [{ ...RANCHER, vault: { entry: 'a' } }, 'Only the source Vault'],
    [{ source: 'ArgoCD' }, 'needs existingSecretRef'],
    [{ ...ARGOCD, source: 'Vault' }, 'needs existingSecretRef'],
    [{ ...VAULT, kubeconfigSecretRef: { name: 'a' } }, 'kubeconfigSecretRef'],
    [{ ...VAULT, vault: { entry: 'team-b/edge' } }, 'spec.vault.entry'],
    [{ ...RANCHER, server: { address: 'IP' } }, "Rancher's own address"],
    [{ ...RANCHER, managementPolicies: ['Observe'] }, 'Create and Update'],
    [
      { ...ARGOCD, platform: { security: { kyverno: true } } },
      'use another source',
    ],
    [{ ...VAULT, labels: { 'cicd-platform': 'true' } }, 'typed field'],
  ])('with %j: "%s"', async (spec, words) => {
    expect(await verdicts(xrOf('Cluster', spec))).toEqual(both(words));
  });

  it.each([
    [VAULT, {}, ARGOCD, ''],
    [VAULT, {}, { network: { key: '10.31.104' } }, ''],
    [RANCHER, {}, { ...VAULT, rancher: null }, 'cannot get another source'],
    [VAULT, REGISTERED, RANCHER, 'The source cannot change'],
    [VAULT, REGISTERED, { network: { key: '10.31.103' } }, ''],
    [
      VAULT,
      REGISTERED,
      { network: { key: '10.31.104' } },
      'pool cannot change',
    ],
    [
      VAULT,
      REGISTERED,
      { argocdNamespace: 'other' },
      'namespace cannot change',
    ],
    [VAULT, REGISTERED, { clusterType: 'kind' }, 'type cannot change'],
    [
      VAULT,
      REGISTERED,
      { network: { skipReservation: true } },
      'cannot change',
    ],
  ])(
    'from %j with the status %j to %j: "%s"',
    async (spec, status, change, words) => {
      expect(
        await verdictsOnChange(xrOf('Cluster', spec), change, status),
      ).toEqual(both(words));
    },
  );
});
