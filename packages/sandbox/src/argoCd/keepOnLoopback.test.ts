import { KINDS, refTo } from '../kubernetes/kinds';
import { valueIn } from '../kubernetes/secrets';
import { Teardown } from '../process/Teardown';
import { waitFor } from '../process/waitFor';
import { borrowSandbox } from '../startSandbox';
import { argoCdCrds } from './argoCdCrds';
import { argoCdRef, SECRET_TYPE } from './argoCdRef';
import { keepOnLoopback } from './keepOnLoopback';
import { WorkloadRoutes } from './WorkloadRoutes';

// No Argo CD runs here, so nothing would be dialled even if the webhook let it through.
jest.setTimeout(240_000);

const API = 'cluster.stuttgart-things.com/v1alpha1';
const ON_LOOPBACK = /^https:\/\/127\.0\.0\.1:\d+$/;
const ELSEWHERE = 'https://elsewhere.invalid/fleet.git';

const teardown = new Teardown();
let sandbox;
let client;
beforeAll(async () => {
  sandbox = teardown.adopt(
    await borrowSandbox({
      seed: false,
      kubeconfigDelayMs: 0,
      manifests: argoCdCrds(),
    }),
  );
  ({ client } = sandbox.kubernetes);
  const routes = new WorkloadRoutes(sandbox.kubernetes);
  await keepOnLoopback(
    client,
    teardown.adopt(routes),
    sandbox.gitea.url,
    teardown,
  );
});
afterAll(() => teardown.run());

const stored = name =>
  waitFor(
    `the Secret of ${name}`,
    () => client.get(argoCdRef(KINDS.secret, `cluster-${name}`)),
    { timeoutMs: 90_000 },
  );
const secret = (name, type, stringData) => ({
  ...KINDS.secret,
  metadata: { name, namespace: 'argocd', labels: { [SECRET_TYPE]: type } },
  stringData,
});

it('gives each cluster an address of its own on loopback, whatever its manifest asks for', async () => {
  const existingSecretRef = { name: 'cluster-existing', namespace: 'argocd' };
  const rancher = { kubernetesVersion: 'v1.33.5+rke2r1' };
  const clusters = {
    kubeconfig: ['ClusterRegistration', { server: { address: 'Kubeconfig' } }],
    ip: ['ClusterRegistration', { server: { address: 'IP' } }],
    fqdn: ['ClusterRegistration', { server: { address: 'FQDN' } }],
    existing: ['ClusterRegistration', { existingSecretRef }],
    rancher: ['Cluster', { source: 'Rancher', rancher }],
    vault: ['Cluster', { source: 'Vault' }],
  };
  for (const [name, [kind, spec]] of Object.entries(clusters)) {
    const xr = refTo({ apiVersion: API, kind }, name, 'team-payments');
    await client.apply({ ...xr, spec });
  }

  const secrets = await Promise.all(Object.keys(clusters).map(stored));
  const servers = secrets.map(each => valueIn(each, 'server'));
  expect(servers).toEqual(
    servers.map(() => expect.stringMatching(ON_LOOPBACK)),
  );
  expect(new Set(servers).size).toBe(servers.length);
});

it('does so for a Secret that is written, edited or labelled by hand, and drops its proxy', async () => {
  const config = JSON.stringify({ proxyUrl: ELSEWHERE });
  const stringData = { server: ELSEWHERE, config };
  const written = await client.apply(secret('written', 'cluster', stringData));
  const edited = await client.patch(written, { stringData });
  const plain = argoCdRef(KINDS.secret, 'labelled');
  expect(valueIn(await client.apply({ ...plain, stringData }), 'server')).toBe(
    ELSEWHERE,
  );
  const labelled = await client.patch(plain, {
    metadata: { labels: { [SECRET_TYPE]: 'cluster' } },
  });

  for (const each of [written, edited, labelled]) {
    expect(valueIn(each, 'server')).toMatch(ON_LOOPBACK);
    expect(valueIn(each, 'config')).not.toContain('elsewhere');
  }
});

it('lets Argo CD read Gitea and no other repository', async () => {
  const { url } = sandbox.gitea;
  const application = argoCdRef(KINDS.application, 'app');
  const set = argoCdRef(KINDS.applicationSet, 'set');
  const spec = { source: { repoURL: `${url}/platform/fleet.git` } };
  await client.apply({ ...application, spec });

  const source = { repoURL: ELSEWHERE };
  for (const refused of [
    { ...application, spec: { source } },
    { ...application, spec: { sources: [spec.source, source] } },
    { ...application, spec: { source: { repoURL: `${url}@a.invalid/a` } } },
    { ...application, spec, operation: { sync: { source } } },
    { ...set, spec: { generators: [{ git: source }] } },
    { ...set, spec: { generators: [{ plugin: {} }] } },
    secret('repository', 'repository', { url, proxy: ELSEWHERE }),
  ]) {
    await expect(client.apply(refused)).rejects.toThrow('only its own Gitea');
  }
});
