import {
  createBackendPlugin,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import eventsPlugin from '@backstage/plugin-events-backend';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { FLEET_CHANGED_TOPIC } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import {
  argoCdCrds,
  borrowSandbox,
  installCrds,
  waitFor,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { as, startBackend } from './__testUtils__/startBackend';

// Two backends on one database and one events backend, with a real Gitea and API server.
// The test plays the controllers, and polling is too slow to explain anything.

jest.setTimeout(180_000);

const BASE = 'release/1';
const directory = mkdtempSync(join(tmpdir(), 'replicas-'));
const send = jest.fn(async () => {});
const changes = [];
let sandbox;
let git;
let repo;
let replicas = [];

const listener = createBackendPlugin({
  pluginId: 'listener',
  register: env =>
    env.registerInit({
      deps: { events: eventsServiceRef },
      init: ({ events }) =>
        events.subscribe({
          id: 'test',
          topics: [FLEET_CHANGED_TOPIC],
          onEvent: async ({ eventPayload }) => void changes.push(eventPayload),
        }),
    }),
});

async function startReplicas() {
  const start = (features, config) =>
    startBackend(sandbox, {
      target: {
        branch: BASE,
        path: 'clusters/lab/{name}.yaml',
        patience: { retry: '1s' },
      },
      features: [
        ...features,
        createServiceFactory({
          service: notificationService,
          deps: {},
          factory: () => ({ send }),
        }),
      ],
      config: {
        backend: { database: { connection: { directory } } },
        clusterRegistration: { pollInterval: { hours: 1 } },
        ...config,
      },
    });
  const first = await start([eventsPlugin, listener], {
    // A server waits for its open long polls before it stops.
    events: { http: { topics: ['gitea'] }, notifyTimeoutMs: 1_000 },
  });
  replicas = [first];
  replicas.push(
    await start([], {
      discovery: {
        endpoints: [{ target: `${first.url}/api/events`, plugins: ['events'] }],
      },
    }),
  );
  await Promise.all(replicas.map(replica => replica.ready()));
}
async function stopReplicas() {
  for (const replica of replicas.splice(0).reverse()) {
    await replica.stop();
  }
}

const xr = (name, metadata = {}) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: {
    name,
    namespace: 'team-payments',
    annotations: { 'backstage.io/owner': 'group:default/payments' },
    ...metadata,
  },
  spec: {},
});
async function makeReady(name, ip = '10.31.103.7', spec = {}) {
  const { client } = sandbox.kubernetes;
  const conditions = ['Synced', 'Ready', 'Registered'].map(type => ({
    type,
    status: 'True',
    reason: 'Available',
    lastTransitionTime: new Date().toISOString(),
  }));
  await client.apply({ ...xr(name), spec });
  await client.patchStatus(xr(name), { ip, registered: true, conditions });
}
const pause = (name, paused) =>
  sandbox.kubernetes.client.patch(xr(name), {
    metadata: {
      annotations: { 'crossplane.io/paused': paused ? 'true' : null },
    },
  });
const itemsNamed = name =>
  Promise.all(
    replicas.map(async replica =>
      (await replica.get('/fleet')).items.find(({ ref }) => ref.name === name),
    ),
  );
const allSee = (name, test) =>
  waitFor(name, async () => (await itemsNamed(name)).every(test));
const titles = () => send.mock.calls.map(([{ payload }]) => payload.title);
const told = count =>
  waitFor(
    `${count} notifications`,
    async () => send.mock.calls.length >= count,
  );

/** Opens a page of Gitea as the person who merges. */
async function visit(url) {
  const { GITEA_URL, GITEA_LOGIN, GITEA_PASSWORD } = sandbox.environment;
  const signedIn = await fetch(`${GITEA_URL}/user/login`, {
    method: 'POST',
    body: new URLSearchParams({
      user_name: GITEA_LOGIN,
      password: GITEA_PASSWORD,
    }),
    redirect: 'manual',
  });
  const cookies = new Map(
    signedIn.headers
      .getSetCookie()
      .map(each => [each.split('=')[0], each.split(';')[0]]),
  );
  const response = await fetch(url, {
    headers: { cookie: [...cookies.values()].join('; ') },
    redirect: 'manual',
  });
  return { status: response.status, text: await response.text() };
}

beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
  await Promise.all(Object.values(sandbox.simulators).map(each => each.stop()));
  ({ client: git } = sandbox.gitea);
  ({ repo } = sandbox.state.gitea);
  await git.request('POST', `/repos/${repo}/branches`, {
    new_branch_name: BASE,
  });
  await makeReady('veteran');
  await startReplicas();
  await git.request('POST', `/repos/${repo}/hooks`, {
    type: 'gitea',
    active: true,
    events: ['push', 'pull_request'],
    config: {
      url: `${replicas[0].url}/api/events/http/gitea`,
      content_type: 'json',
    },
  });
});
afterAll(async () => {
  await stopReplicas();
  await sandbox?.stop();
  rmSync(directory, { recursive: true });
});

describe('the catalog', () => {
  async function request(name) {
    const { pullRequests } = await replicas[0].request({
      name,
      namespace: 'team-payments',
      spec: {},
    });
    const { url } = pullRequests[0];
    await allSee(name, item => item?.pullRequest?.url === url);
    return Number(url.split('/').pop());
  }

  it('C1: links to the file on a base branch with a slash, as soon as a webhook tells of the merge', async () => {
    const number = await request('linked');
    await git.mergePullRequest(repo, number);
    await allSee('linked', item => item.file && !item.pullRequest);

    const [{ file }] = await itemsNamed('linked');
    expect(file.path).toBe('clusters/lab/linked.yaml');
    for (const url of [file.url, file.editUrl]) {
      expect(url).toMatch(/\/release\/1\/clusters\/lab\/linked\.yaml$/);
      expect(await visit(url)).toEqual({
        status: 200,
        text: expect.stringContaining('ClusterRegistration'),
      });
    }

    const path =
      '/resources/fleet/cluster-registration/team-payments/linked/history';
    await waitFor(
      'the merge in the history',
      async () => (await replicas[1].get(path)).entries[0].pullRequest,
    );
    expect((await replicas[1].get(path)).entries).toMatchObject([
      {
        action: 'added',
        requester: 'service:ci',
        author: 'portal-bot',
        pullRequest: { number },
      },
    ]);
    expect((await replicas[1].get(path, as.user('stranger'))).code).toBe(403);
    expect((await replicas[1].get(path.replace('linked', 'none'))).code).toBe(
      404,
    );
  });

  it('C2: has an entity while the pull request is open, and removes it when that is closed', async () => {
    await git.closePullRequest(repo, await request('dropped'));
    const removals = () =>
      changes.filter(({ delta }) =>
        delta.removed.includes('resource:default/dropped'),
      );
    await waitFor(
      'a removal from each replica',
      async () => new Set(removals().map(({ replica }) => replica)).size === 2,
    );
    expect(await itemsNamed('dropped')).toEqual([undefined, undefined]);
  });

  it('hears nothing of a status, and only of the one entity that changes', async () => {
    changes.length = 0;
    await makeReady('veteran', '10.31.103.8');
    await sandbox.kubernetes.client.apply(xr('newcomer'));
    await waitFor('both replicas', async () => changes.length >= 2);
    const delta = {
      changed: [{ entityRef: 'resource:default/newcomer' }],
      removed: [],
    };
    expect(changes).toMatchObject([{ delta }, { delta }]);

    const states = await Promise.all(
      replicas.map(each =>
        each.get('/fleet/digest', as.service('plugin:catalog')),
      ),
    );
    expect(states[0].digest).toMatch(/^3-/);
    expect(states[1].digest).toBe(states[0].digest);
    expect((await replicas[0].get('/fleet/digest')).code).toBe(403);
  });
});

describe('notifications', () => {
  it('tell the owner of each turn once, and nothing of the fleet that was there', async () => {
    await makeReady('fresh');
    await told(1);
    await pause('fresh', true);
    await told(2);
    send.mockRejectedValueOnce(new Error('Request failed with status 503'));
    await pause('fresh', false);
    await told(4);
    expect(titles()).toEqual(
      ['ready', 'blocked', 'ready', 'ready'].map(
        state => `Cluster fresh is ${state}`,
      ),
    );
    expect(send.mock.calls[3]).toEqual(send.mock.calls[2]);
    expect(send.mock.calls[1][0]).toMatchObject({
      recipients: { type: 'entity', entityRef: 'group:default/payments' },
      payload: {
        description: expect.stringMatching(/paused/i),
        link: '/catalog/default/resource/fresh',
        severity: 'high',
      },
    });
  });

  it('tell after a restart what happened meanwhile, and nothing again', async () => {
    await stopReplicas();
    send.mockClear();
    await pause('veteran', true);
    await makeReady('reborn');
    await startReplicas();
    await told(2);
    await sandbox.kubernetes.client.delete(xr('reborn'));
    await makeReady('reborn');
    await told(3);
    // Time for the other replica to repeat it.
    await sleep(1_500);
    expect(titles().sort()).toEqual([
      'Cluster reborn is ready',
      'Cluster reborn is ready',
      'Cluster veteran is blocked',
    ]);
  });

  it('tell of a component that breaks, and that is mended', async () => {
    const { client } = sandbox.kubernetes;
    const id = 'security.kyverno';
    const labels = { env: 'dev' };
    const report = async state => {
      for (const each of writtenApplications('guarded', id, state, labels)) {
        await client.apply(each);
      }
    };
    const sent = () =>
      send.mock.calls
        .map(([{ payload }]) => `${payload.title}. ${payload.description}`)
        .filter(text => text.includes('guarded'));
    await installCrds(client, argoCdCrds());
    for (const replica of replicas) {
      await waitFor(
        'Argo CD to be read',
        async () => (await replica.get('/resources')).unchecked === 0,
      );
    }
    await client.apply(writtenSet(id, 'direct'));
    await report('degraded');
    await makeReady('guarded', '10.31.103.9', {
      labels,
      platform: { security: { kyverno: true } },
    });
    await waitFor('the fault', async () => sent().length === 1);
    await report('healthy');
    await waitFor('its end', async () => sent().length > 1);
    expect(sent()).toEqual([
      expect.stringMatching(/is blocked\. .*Kyverno as degraded/),
      expect.stringMatching(/is ready\. .*components .* are healthy/),
    ]);
  });
});
