import {
  KINDS,
  refTo,
  borrowSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { parse, stringify } from 'yaml';
import { as, startBackend } from '../../../__testUtils__/startBackend';

jest.setTimeout(240_000);

const PLATFORM = as.service('platform-ci');
const raw = (name, spec = {}, metadata = {}) => ({
  apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
  kind: 'ClusterbookCluster',
  metadata: { name, ...metadata },
  spec: {
    clusterName: name,
    networkKey: '10.31.104',
    providerConfigRef: { name: 'default' },
    releaseOnDelete: true,
    preserveKubeconfigServer: true,
    kubeconfigSecretRef: { name, namespace: 'argocd' },
    labels: { env: 'prod' },
    ...spec,
  },
});

let sandbox;
let backend;
let client;
let git;
let repo;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 0 });
  ({ client } = sandbox.kubernetes);
  git = sandbox.gitea.client;
  ({ repo } = sandbox.state.gitea);
  backend = await startBackend(sandbox, {
    target: { importFolders: ['legacy', './flux/'] },
  });
  await backend.ready();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

const until = (what, check) =>
  waitFor(what, check, { timeoutMs: 90_000, intervalMs: 200 });
const live = name => client.get(refTo(KINDS.clusterbookCluster, name));
const secret = name =>
  client.get(refTo(KINDS.secret, `cluster-${name}`, 'argocd'));
const registered = name =>
  until(`${name} to be registered`, async () => (await live(name))?.status?.ip);
const identity = async name => [
  (await live(name)).metadata.uid,
  (await live(name)).status.ip,
  (await secret(name)).metadata.uid,
];
const commit = files => git.commitFiles(repo, { files });
const merge = ({ pullRequests }) =>
  git.mergePullRequest(repo, Number(pullRequests[0].url.split('/').pop()));

async function post(path, body, headers) {
  const response = await fetch(
    `${backend.url}/api/cluster-registration${path}`,
    {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    },
  );
  const json = await response.json();
  return { code: response.status, message: json.error?.message, ...json };
}
const call =
  path =>
  (names, more = {}, headers = PLATFORM) =>
    post(
      path,
      { names, owner: 'payments', namespace: 'team-payments', ...more },
      headers,
    );
const [plan, submit] = [call('/imports/plans'), call('/imports')];
const stepsOf = ({ items }) =>
  items.map(({ handOver }) => `${handOver?.step} ${handOver?.turn}`);
const reaches = (names, step) =>
  until(step, async () =>
    stepsOf(await plan(names)).every(each => each === step),
  );
const listed = async (headers = PLATFORM) =>
  (await backend.get('/imports', headers)).targets.flatMap(({ clusters }) =>
    clusters.map(({ name }) => name),
  );

/** Sends the patch of the kubectl command that the portal shows. */
async function runCommand(name) {
  const { snippet } = (await plan([name])).items[0].handOver;
  await client.request(
    `/apis/clusterbook.stuttgart-things.com/v1alpha1/clusterbookclusters/${name}`,
    {
      method: 'PATCH',
      contentType: 'application/json-patch+json',
      body: JSON.parse(snippet.match(/-p '(.*)'$/)[1]),
    },
  );
}

it('shows that just swapping the files deregisters the cluster, under either tool', async () => {
  const paths = {
    'naive-argo': 'legacy/naive.yaml',
    'naive-flux': 'flux/naive.yaml',
  };
  const names = Object.keys(paths);
  await commit(
    Object.fromEntries(names.map(name => [paths[name], stringify(raw(name))])),
  );
  await Promise.all(names.map(registered));
  const before = await Promise.all(names.map(identity));
  const { items } = await plan(names);

  await commit(
    Object.fromEntries(
      items.flatMap(({ name, file }) => [
        [paths[name], null],
        [file.path, file.content],
      ]),
    ),
  );
  for (const [index, name] of names.entries()) {
    await until(
      `${name} to be pruned`,
      async () => (await live(name))?.metadata.uid !== before[index][0],
    );
    expect((await secret(name))?.metadata.uid).not.toBe(before[index][2]);
  }
});

it('hands over from Argo CD and Flux in steps, none of them early', async () => {
  const names = ['argo', 'flux'];
  const neighbour = `# Stays.\n${stringify(raw('neighbour'))}`;
  await commit({
    'legacy/all.yaml': `${neighbour}---\n${stringify(raw('argo', { serverPort: 443 }))}`,
    'flux/flux.yaml': stringify(
      raw('flux', {
        labels: { env: 'prod', 'cicd-platform': 'true', 'allow-all': 'true' },
      }),
    ),
  });
  await Promise.all(names.map(registered));
  const before = await Promise.all(names.map(identity));

  const { previewDigest } = await plan(names);
  const protect = await submit(names, { previewDigest });
  expect(protect).toMatchObject({
    code: 201,
    result: 'created',
    pullRequests: [{ entityRefs: [] }],
  });
  expect(await listed()).toEqual(
    expect.arrayContaining([...names, 'neighbour']),
  );
  // Someone else, with another choice of clusters, finds the same pull request.
  expect(await submit(['flux'], {}, as.user('platform'))).toMatchObject({
    result: 'unchanged',
    pullRequests: protect.pullRequests,
  });

  await sandbox.simulators.sync.stop();
  await merge(protect);
  const early = await submit(names);
  expect([early.pullRequests, stepsOf(early)]).toEqual([
    [],
    ['protect sync', 'protect sync'],
  ]);
  await sandbox.simulators.sync.start();
  await reaches(names, 'adopt portal');

  // Whoever was shown the first step does not take the second.
  expect(await submit(names, { previewDigest })).toMatchObject({
    code: 409,
    error: { findings: [{ code: 'preview-outdated' }] },
  });
  const adopt = await submit(names);
  expect(adopt.pullRequests[0].entityRefs).toEqual(
    names.map(name => `resource:default/${name}`),
  );
  expect(await submit(names)).toMatchObject({
    result: 'unchanged',
    pullRequests: adopt.pullRequests,
  });
  await merge(adopt);
  await reaches(names, 'release you');
  expect(await git.readFile(repo, 'legacy/all.yaml')).toBe(neighbour);
  expect(await git.readFile(repo, 'flux/flux.yaml')).toBeUndefined();

  for (const name of names) {
    await runCommand(name);
  }
  await reaches(names, 'done nobody');
  expect((await listed()).filter(name => names.includes(name))).toEqual([]);

  // While the old tool owned the field too, it could not have been removed.
  const path = 'clusters/team-payments/argo.yaml';
  const registration = parse(await git.readFile(repo, path));
  delete registration.spec.server;
  await commit({ [path]: stringify(registration) });
  await until(
    'the port to go',
    async () => !(await live('argo')).spec.serverPort,
  );
  expect(await Promise.all(names.map(identity))).toEqual(before);
});

it('leads by hand where the source is out of reach, and then adopts', async () => {
  const name = 'elsewhere';
  const path = 'other/elsewhere.yaml';
  await commit({ [path]: stringify(raw(name)) });
  await registered(name);
  const before = await identity(name);

  const first = await submit([name]);
  expect([first.pullRequests, stepsOf(first)]).toEqual([[], ['protect you']]);
  await commit({
    [path]: stringify(
      raw(name, {}, parse(first.items[0].handOver.snippet).metadata),
    ),
  });
  await reaches([name], 'detach you');

  // A source that is still there takes the resource back.
  await runCommand(name);
  await commit({ 'other/note.txt': 'A push makes the tool look.' });
  await reaches([name], 'detach you');

  await commit({ [path]: null, 'other/marker.yaml': stringify(raw('marker')) });
  await registered('marker');
  await runCommand(name);
  await merge(await submit([name]));
  await reaches([name], 'done nobody');
  expect(await identity(name)).toEqual(before);
});

it('opens nothing until each difference is accepted by name', async () => {
  await client.apply(raw('bare', { labels: {} }));
  const refused = await submit(['bare'], { accept: ['other:spec.labels.env'] });
  expect(refused).toMatchObject({
    code: 400,
    message: expect.stringContaining('"bare:spec.labels.env"'),
  });
  expect(
    (await git.listBranches(repo)).filter(branch => branch.includes('bare')),
  ).toEqual([]);

  const { pullRequests } = await submit(['bare'], {
    accept: ['bare:spec.labels.env'],
  });
  const pull = (await git.listPullRequests(repo)).find(
    ({ html_url: url }) => url === pullRequests[0].url,
  );
  expect(pull.body).toContain('**Accepted difference:** `spec.labels.env`');
});

it('lets only a privileged team see and import, and within the owner’s rights', async () => {
  await client.apply(
    raw('foreign', {
      kubeconfigSecretRef: { name: 'admin', namespace: 'argocd' },
    }),
  );
  expect(await listed()).toContain('foreign');
  expect(await listed(as.user('payments'))).toEqual([]);
  for (const attempt of [plan, submit]) {
    expect((await attempt(['foreign'], {}, as.user('payments'))).code).toBe(
      403,
    );
  }
  expect(await submit(['foreign'])).toMatchObject({
    code: 403,
    message: expect.stringContaining('may not use the Secret'),
  });
  expect(
    await submit(['foreign'], { namespace: 'team-platform' }),
  ).toMatchObject({
    code: 403,
    message: expect.stringContaining('cannot use the namespace'),
  });
});

it.each([
  [['nowhere'], {}, 'has no ClusterbookCluster named'],
  [['renamed'], {}, 'is not the resource’s name'],
  [['../secrets'], {}, 'not the name of a resource'],
  [
    ['renamed'],
    { secrets: [{ name: 'cluster-renamed', data: { config: 'e30=' } }] },
    'Unrecognized key',
  ],
])('refuses %j with %j', async (names, more, reason) => {
  await client.apply(raw('renamed', { clusterName: 'another' }));
  expect(await submit(names, more)).toMatchObject({
    code: 400,
    message: expect.stringContaining(reason),
  });
});

it('takes a raw file with a Kustomize patch for one file, as it is built', async () => {
  const patch = raw('patched', { labels: { env: 'prod', site: 'north' } });
  // The sandbox's sync runs no Kustomize, so the built resource is applied here.
  const skipped = '# +argocd:skip-file-rendering\n';
  await commit({
    'legacy/site/kustomization.yaml': `${skipped}resources: [a.yaml]\npatches: [{ path: b.yaml }]\n`,
    'legacy/site/a.yaml': skipped + stringify(raw('patched')),
    'legacy/site/b.yaml': skipped + stringify(patch),
  });
  await client.apply(patch, { fieldManager: 'test' });
  await registered('patched');
  const { items } = await plan(['patched']);
  expect(items[0].handOver.turn).toBe('portal');
  expect(JSON.stringify(items[0].findings)).not.toContain('site');
});
