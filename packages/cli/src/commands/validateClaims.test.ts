import { stringify } from 'yaml';
import { clusterregJson } from '../__testUtils__/clusterreg';
import { useFolder } from '../__testUtils__/files';

const folder = useFolder();

const of =
  (kind, apiVersion = 'cluster.stuttgart-things.com/v1alpha1') =>
  (name, spec, namespace = 'team-a') =>
    stringify({ apiVersion, kind, metadata: { name, namespace }, spec });
const registration = of('ClusterRegistration');
const cluster = of('Cluster');
const raw = of(
  'ClusterbookCluster',
  'clusterbook.stuttgart-things.com/v1alpha1',
);

const enriches = (name, more = {}) => ({
  existingSecretRef: { name, ...more },
});
const reads = (name, more = {}) => ({ kubeconfigSecretRef: { name, ...more } });
const range = (start, stop, more = {}) => ({
  network: { lbRange: { start, stop } },
  ...more,
});
const vault = (entry, more = {}) => ({
  source: 'Vault',
  vault: { entry, ...more },
});
const KIND = { clusterType: 'kind' };
const ARGOCD = { namespace: 'argocd' };

async function clashes(files, ...args) {
  const paths = Object.entries(files).map(([name, text]) =>
    folder.write(name, text),
  );
  const { findings } = await clusterregJson(['validate', ...paths, ...args]);
  return findings.filter(({ code }) =>
    ['already-claimed', 'name-taken'].includes(code),
  );
}

it.each([
  [
    'one Argo CD Secret',
    registration('a', enriches('x')),
    registration('b', enriches('x', ARGOCD), 'team-b'),
    'error at spec.existingSecretRef',
  ],
  [
    'that Secret in two namespaces',
    registration('a', enriches('x')),
    registration('b', enriches('x', { namespace: 'other' })),
    '',
  ],
  [
    'that name in two environments that are not known',
    registration('a', enriches('x')),
    registration('b', { ...enriches('x'), environmentConfig: 'lab' }),
    '',
  ],
  [
    'one kubeconfig',
    registration('a', reads('x')),
    registration('b', reads('x', { key: 'kubeconfig' })),
    'error at spec.kubeconfigSecretRef',
  ],
  [
    'two keys of one Secret',
    registration('a', reads('x')),
    registration('b', reads('x', { key: 'b' })),
    '',
  ],
  [
    'another’s default kubeconfig',
    registration('a', {}),
    registration('b', reads('a')),
    'error at spec.kubeconfigSecretRef',
  ],
  [
    'another’s own Argo CD Secret',
    registration('a', {}),
    registration('b', enriches('cluster-a')),
    'error at spec.existingSecretRef',
  ],
  [
    'a name whose Argo CD Secret is in use',
    registration('a', enriches('cluster-b')),
    registration('b', {}),
    'error at metadata.name',
  ],
  [
    'one Secret across kinds',
    registration('a', enriches('x')),
    cluster('b', { source: 'ArgoCD', ...enriches('x') }),
    'error at spec.existingSecretRef',
  ],
  [
    'the Secret that a Cluster delivers',
    cluster('a', vault('a')),
    registration('b', reads('team-a.a.kubeconfig')),
    'error at spec.kubeconfigSecretRef',
  ],
  [
    'one entry in Vault',
    cluster('a', { source: 'Vault' }),
    cluster('b', vault('a')),
    'error at spec.vault.entry',
  ],
  [
    'that entry in two namespaces',
    cluster('a', vault('x')),
    cluster('b', vault('x'), 'team-b'),
    '',
  ],
  [
    'a raw resource’s Secret',
    registration('a', reads('x')),
    raw('b', { clusterName: 'b', ...reads('x', ARGOCD) }),
    'error at spec.kubeconfigSecretRef',
  ],
  [
    'the raw resource that is being imported',
    registration('a', reads('x')),
    raw('a', { clusterName: 'a', ...reads('x', ARGOCD) }),
    '',
  ],
  [
    'ranges with one address in common',
    registration('a', range('10.0.0.9', '10.0.1.5')),
    registration('b', range('10.0.1.5', '10.0.1.9')),
    'error at spec.network.lbRange',
  ],
  [
    'neighbouring ranges',
    registration('a', range('10.0.0.9', '10.0.1.5')),
    registration('b', range('10.0.1.6', '10.0.1.9')),
    '',
  ],
  [
    'kind clusters on Docker networks',
    registration('a', range('172.18.0.1', '172.18.0.9', KIND)),
    registration('b', range('172.18.0.1', '172.18.0.9', KIND)),
    'warning at spec.network.lbRange',
  ],
  [
    'kind clusters on a real network',
    registration('a', range('10.0.0.1', '10.0.0.9', KIND)),
    registration('b', range('10.0.0.1', '10.0.0.9', KIND)),
    'error at spec.network.lbRange',
  ],
  [
    'one name in two files',
    registration('a', reads('x')),
    registration('a', reads('x')),
    'error at metadata.name',
  ],
  [
    'a file that is too wrong to tell',
    registration('a', reads('x')),
    registration('b', {
      kubeconfigSecretRef: 7,
      network: { lbRange: { start: 1 } },
    }),
    '',
  ],
])('judges %s', async (_, a, b, expected) => {
  const found = await clashes({ 'a.yaml': a, 'b.yaml': b });
  expect(
    found.map(({ severity, path }) => `${severity} at ${path}`).join(),
  ).toBe(expected);
});

it('blames what is new since the base, and lets an old clash be', async () => {
  const [a, b, c] = ['a', 'b', 'c'].map(name => registration(name, reads('x')));
  const base = folder.write('base.yaml', `${b}---\n${c}`);
  expect(
    await clashes({ 'all.yaml': [a, b, c].join('---\n') }, '--base', base),
  ).toMatchObject([
    {
      severity: 'error',
      line: 7,
      message: expect.stringMatching(
        /^The ClusterRegistration b in .*all.yaml:16 uses the Secret argocd\/x too/,
      ),
    },
    { severity: 'warning', line: 25 },
  ]);
});
