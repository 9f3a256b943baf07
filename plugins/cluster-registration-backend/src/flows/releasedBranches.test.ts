import { borrowSandbox } from '@cluster-registration/sandbox';
import { lowerFirst } from 'lodash';
import { stringify } from 'yaml';
import { as, startBackend } from '../__testUtils__/startBackend';
import { startFakeGithub } from '../git/__testUtils__/github/startFakeGithub';

jest.setTimeout(120_000);

const pathOf = name => `clusters/team-payments/${name}.yaml`;
const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
const registrations = (names, spec = {}) =>
  Object.fromEntries(
    names.map(name => [
      pathOf(name),
      stringify({
        apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
        kind: 'ClusterRegistration',
        metadata: {
          name,
          namespace: 'team-payments',
          annotations: { 'backstage.io/owner': 'group:default/payments' },
        },
        spec,
      }),
    ]),
  );
const raw = (name, annotations = {}) => ({
  apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
  kind: 'ClusterbookCluster',
  metadata: { name, annotations },
  spec: {
    clusterName: name,
    networkKey: '10.31.104',
    providerConfigRef: { name: 'default' },
    releaseOnDelete: true,
    preserveKubeconfigServer: true,
    kubeconfigSecretRef: { name, namespace: 'argocd' },
    labels: { env: 'prod' },
  },
});
const RAW = ['raw-b', 'raw-a'];
const rawFiles = (annotations?) =>
  Object.fromEntries(
    RAW.map(name => [`legacy/${name}.yaml`, stringify(raw(name, annotations))]),
  );
const SPEC = { labels: { env: 'prod' }, autoProject: false };
const OWNER = { owner: 'payments', namespace: 'team-payments' };

let sandbox;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
  await Promise.all(
    RAW.map(name => sandbox.kubernetes.client.apply(raw(name))),
  );
});
afterAll(() => sandbox?.stop());

// Branches and messages are what the first release wrote. Pull requests outlive an upgrade, so never update them.
const RELEASED = [
  {
    branch: 'clusterbook/new',
    message: 'Add cluster new\n\nRequested-by: service:ci',
    files: registrations(['new']),
    route: '/requests',
    body: { name: 'new', ...OWNER },
  },
  {
    branch: 'change/one-0017bf38-777eaf1c',
    message: 'Change cluster one\n\nRequested-by: service:ci',
    files: registrations(['one'], SPEC),
    route: '/changes',
    body: { resources: [refOf('one')], patch: { spec: SPEC }, confirm: true },
  },
  {
    branch: 'change/several-de6c5d41-777eaf1c',
    message: 'Change 2 clusters\n\nRequested-by: service:ci',
    files: registrations(['two', 'three'], SPEC),
    route: '/changes',
    body: {
      resources: ['two', 'three'].map(refOf),
      patch: { spec: SPEC },
      confirm: true,
    },
  },
  {
    branch: 'decommission/team-payments/old/keep/remove-file',
    message:
      'Decommission cluster old: remove its manifest\n\nRequested-by: service:ci',
    files: { [pathOf('old')]: null },
    route: '/decommissions',
    body: { resource: refOf('old'), mode: 'keep', confirm: 'old' },
    // A second pull request stops a decommissioning until a person closes it.
    duplicated: false,
  },
  {
    branch: 'import/protect/2_037d885d83',
    message:
      'Protect 2 clusters from pruning\n\nRequested-by: service:platform-ci',
    files: rawFiles({ 'argocd.argoproj.io/sync-options': 'Prune=false' }),
    route: '/imports',
    body: { names: RAW, ...OWNER },
    headers: as.service('platform-ci'),
  },
];

describe.each([
  undefined,
  // The prefix is how some of the older branches start.
  {
    branchPrefix: 'change/',
    title: 'chore: {lowerTitle}',
    commitMessage: 'OPS-1 {title}\n\nSigned-off-by: {requester}\n',
  },
])('with the settings %j', pullRequests => {
  let host;
  let repo;
  let backend;
  beforeAll(async () => {
    host = await startFakeGithub();
    repo = await host.createRepository({
      ...registrations(['one', 'two', 'three', 'old']),
      ...rawFiles(),
    });
    backend = await startBackend(sandbox, {
      integrations: host.integrations,
      target: { repository: repo.url, importFolders: ['legacy'], pullRequests },
    });
    await backend.ready();
  });
  afterAll(async () => {
    await backend?.stop();
    await host?.stop();
  });

  it.each(RELEASED)(
    'finds the released $branch, and then opens the next',
    async ({
      branch,
      message,
      files,
      route,
      body,
      headers,
      duplicated = true,
    }) => {
      const open = async newBranch => {
        await repo.commit({ newBranch, message: `${message}\n`, files });
        return repo.openPullRequest(newBranch);
      };
      const first = await open(branch);
      if (duplicated) await open(`${branch}.2`);

      expect(await backend.call(route, body, headers)).toMatchObject({
        result: 'unchanged',
        pullRequests: [{ url: expect.stringMatching(`/${first}$`) }],
      });
      expect(
        (await repo.pullRequests()).slice(first - 1).map(({ state }) => state),
      ).toEqual(duplicated ? ['open', 'closed'] : ['open']);

      await repo.close(first);
      expect(await backend.call(route, body, headers)).toMatchObject({
        result: 'created',
      });
      const [title, , trailer] = message.split('\n');
      // Past `.2`, the counter is the next pull request's number.
      const next = pullRequests
        ? `change/${branch}`
        : `${branch}.${duplicated ? first + 2 : 2}`;
      expect((await repo.log(next))[0]).toBe(
        pullRequests
          ? `OPS-1 ${title}\n\n${trailer.replace('Requested', 'Signed-off')}\n${trailer}`
          : message,
      );
      expect((await repo.pullRequests()).at(-1).title).toBe(
        pullRequests ? `chore: ${lowerFirst(title)}` : title,
      );
      expect(await backend.call(route, body, headers)).toMatchObject({
        result: 'unchanged',
      });
    },
  );
});
