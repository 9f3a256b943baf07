import { execFile } from 'node:child_process';
import { inCheckout } from '../checkout';
import { findProgram } from '../process/findProgram';
import { waitFor } from '../process/waitFor';
import { manifestsIn, useKubernetes } from './__testUtils__/useKubernetes';

const kubernetes = useKubernetes();
const OWNER = 'cluster.stuttgart-things.com/owner';

const cluster = (name, owner, labels = {}) => ({
  apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
  kind: 'ClusterbookCluster',
  metadata: { name, ...(owner && { annotations: { [OWNER]: owner } }) },
  spec: {
    clusterName: name,
    skipReservation: true,
    preserveKubeconfigServer: true,
    kubeconfigSecretRef: { name, namespace: 'argocd' },
    labels,
  },
});

/** Runs kubectl as the provider's service account, and gives its complaint, if any. */
function asProvider(args, input = undefined) {
  return new Promise(resolve => {
    const child = execFile(
      findProgram('kubectl'),
      [
        `--kubeconfig=${kubernetes.kubeconfig}`,
        `--cache-dir=${kubernetes.kubeconfig}.cache`,
        '--as=system:serviceaccount:crossplane-system:provider-kubernetes',
        ...args,
      ],
      { cwd: inCheckout() },
      (error, _stdout, stderr) => resolve(error ? stderr : ''),
    );
    child.stdin.end(JSON.stringify(input));
  });
}

const apply = (manifest, ...flags) =>
  asProvider(
    [
      'apply',
      '--server-side',
      '--force-conflicts',
      '--validate=false',
      '-f',
      '-',
      ...flags,
    ],
    manifest,
  );

jest.setTimeout(30_000);

beforeAll(async () => {
  for (const file of ['provider-rbac.yaml', 'owner-policy.yaml']) {
    for (const manifest of manifestsIn('examples/crossplane', file)) {
      await kubernetes.client.apply(manifest);
    }
  }
  // A policy takes a moment to come into force.
  let attempt = 0;
  await waitFor('the policy to apply', async () => {
    const name = `probe-${++attempt}`;
    await apply(cluster(name, 'team-a/probe'));
    return (await apply(cluster(name, 'team-b/probe'))).includes('belongs to');
  });
}, 60_000);

it('keeps a cluster with its first owner, who can still change and delete it', async () => {
  expect(await apply(cluster('one', 'team-a/one'))).toBe('');
  expect(await apply(cluster('one', 'team-b/one'))).toContain(
    'belongs to the ClusterRegistration team-a/one',
  );
  expect(await apply(cluster('one', undefined))).toContain('belongs to');
  expect(await apply(cluster('one', 'team-b/one'), '--dry-run=server')).toBe(
    '',
  );
  expect(await apply(cluster('one', 'team-a/one', { env: 'dev' }))).toBe('');
  expect(await asProvider(['delete', 'clusterbookcluster', 'one'])).toBe('');
});

it('lets an unowned cluster be adopted, and an administrator hand it on', async () => {
  await kubernetes.client.apply(cluster('two', undefined));
  expect(await apply(cluster('two', 'team-a/two'))).toBe('');
  const { metadata } = await kubernetes.client.apply(
    cluster('two', 'team-b/two'),
  );
  expect(metadata.annotations[OWNER]).toBe('team-b/two');
});

it('gives the provider no access to Secrets', async () => {
  expect(await asProvider(['get', 'secrets', '--all-namespaces'])).toContain(
    'forbidden',
  );
});
