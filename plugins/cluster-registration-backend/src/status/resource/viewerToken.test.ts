import { mockServices } from '@backstage/backend-test-utils';
import {
  BUILT_IN_KINDS,
  CLUSTER_REGISTRATION,
  VIEWER_ACCOUNT,
  buildProfile,
  rbacFor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  KubernetesClient,
  borrowSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { as, startBackend } from '../../__testUtils__/startBackend';
import {
  clusterRegistrationConditions,
  createClusterRegistrationConditionalDecision,
} from '../../auth/rules';

jest.setTimeout(120_000);

const RBAC = 'rbac.authorization.k8s.io';
const XR = {
  apiVersion: `${CLUSTER_REGISTRATION.group}/v1alpha1`,
  kind: 'ClusterRegistration',
};
const PAYMENTS = as.user('payments');
const READ = ['get', 'list', 'watch'];

function kind(name, scope, more = {}) {
  const plural = `${name.toLowerCase()}s`;
  const spec = { type: 'object', properties: { pin: { type: 'string' } } };
  const openAPIV3Schema = { type: 'object', properties: { spec } };
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.example.org` },
    spec: {
      group: 'example.org',
      scope,
      names: { kind: name, plural },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
  const schema = { crd: crd.metadata.name };
  const profile = { id: name.toLowerCase(), schema, ...more };
  const roles = rbacFor(profile, buildProfile(profile, crd, BUILT_IN_KINDS));
  return { profile, manifests: [crd, ...roles] };
}
const KINDS = [
  kind('Plain', 'Namespaced'),
  kind('Zone', 'Cluster'),
  kind('Safe', 'Namespaced', { fields: { 'spec.pin': { secret: 'Do not.' } } }),
];

let sandbox;
let client;
let backend;
let decide;
const logged = [];
const undo = [];

beforeAll(async () => {
  sandbox = await borrowSandbox({
    seed: false,
    manifests: KINDS.flatMap(({ manifests }) => manifests),
  });
  client = sandbox.kubernetes.client;
  const { GITEA_URL, GITEA_REPO, BACKEND_KUBECONFIG } = sandbox.environment;
  const note = (...all) => logged.push(JSON.stringify(all));
  const logger = { debug: note, info: note, warn: note, error: note };
  backend = await startBackend(sandbox, {
    target: { readers: ['group:default/auditors', 'service:monitor'] },
    moreTargets: [
      {
        id: 'lab',
        repository: `${GITEA_URL}/${GITEA_REPO}`,
        path: 'lab/{name}.yaml',
        kubernetes: { cluster: 'management', kubeconfig: BACKEND_KUBECONFIG },
        access: [{ group: 'research', namespaces: ['team-platform'] }],
        readers: ['service:monitor'],
      },
    ],
    // With the real scheduler, which polls Git.
    features: [mockServices.events.factory()],
    logger: mockServices.rootLogger.mock({
      ...logger,
      child: () => ({ ...logger, child: () => logger }),
    }).factory,
    permissions: mockServices.permissions.mock({
      authorizeConditional: async requests =>
        requests.map(
          ({ permission }) => decide?.(permission) ?? { result: 'ALLOW' },
        ),
    }).factory,
    config: {
      clusterRegistration: {
        pollInterval: { seconds: 1 },
        profiles: [
          { id: 'database', schema: { xrd: 'databases.data.example.org' } },
          ...KINDS.map(({ profile }) => profile),
        ],
      },
    },
  });
  await backend.ready();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

const ask = (
  who = PAYMENTS,
  place = 'fleet/cluster-registration/team-payments',
) => backend.post(`/resources/${place}/any/token`, {}, who);

/** Roles come into force after a moment. */
const until = key =>
  waitFor(`an answer with a ${key}`, async () => (await ask())[key]);

afterEach(async () => {
  decide = undefined;
  for (const step of undo.splice(0).reverse()) {
    await step();
  }
  await until('token');
});

async function grant(namespace, rule) {
  const prefix = namespace ? '' : 'Cluster';
  const frame = {
    apiVersion: `${RBAC}/v1`,
    metadata: { name: 'extra', namespace },
  };
  const manifests = [
    { ...frame, kind: `${prefix}Role`, rules: [rule] },
    {
      ...frame,
      kind: `${prefix}RoleBinding`,
      roleRef: { apiGroup: RBAC, kind: `${prefix}Role`, name: 'extra' },
      subjects: [
        {
          kind: 'ServiceAccount',
          name: VIEWER_ACCOUNT,
          namespace: 'team-payments',
        },
      ],
    },
  ];
  undo.push(...manifests.map(each => () => client.delete(each)));
  await Promise.all(manifests.map(each => client.apply(each)));
}

it('gives ten minutes of reading one namespace, and keeps no trace', async () => {
  await until('token');
  const response = await fetch(
    `${backend.url}/api/cluster-registration/resources/fleet/plain/team-payments/any/token`,
    { method: 'POST', headers: PAYMENTS },
  );
  expect(response.headers.get('cache-control')).toBe('no-store');
  const { token, expiresInSeconds } = await response.json();
  const { iat, exp } = JSON.parse(
    Buffer.from(token.split('.')[1], 'base64url').toString(),
  );
  expect([exp - iat, expiresInSeconds]).toEqual([600, 600]);

  const viewer = new KubernetesClient({ ...client.connection, token });
  const other = name => ({ apiVersion: 'example.org/v1', kind: name });
  const metadata = { name: 'a', namespace: 'team-payments' };
  const statuses = await Promise.all(
    [
      viewer.list(XR, 'team-payments'),
      viewer.list(other('Plain'), 'team-payments'),
      viewer.list(XR, 'team-platform'),
      viewer.list(XR),
      viewer.list(other('Safe'), 'team-payments'),
      viewer.list(other('Zone')),
      viewer.list({ apiVersion: 'v1', kind: 'Secret' }, 'team-payments'),
      viewer.apply({ ...XR, metadata, spec: {} }),
    ].map(call =>
      call.then(
        () => 200,
        ({ status }) => status,
      ),
    ),
  );
  expect(statuses).toEqual([200, 200, 403, 403, 403, 403, 403, 403]);
  expect(logged.length).toBeGreaterThan(0);
  expect(logged.join()).not.toContain(token);
});

it.each([
  ['the team’s service', as.ci, 'fleet/cluster/team-payments', 'token'],
  ['a reader', as.user('auditors'), 'fleet/cluster/team-payments', 'token'],
  [
    'a reader of both targets',
    as.service('monitor'),
    'lab/cluster/team-platform',
    'token',
  ],
  ['another team', as.user('platform'), 'fleet/cluster/team-payments', 403],
  ['another team’s service', as.ci, 'fleet/cluster/team-platform', 403],
  ['a stranger', as.service('other'), 'fleet/cluster/team-payments', 403],
  [
    'a team, through another target',
    PAYMENTS,
    'lab/cluster/team-payments',
    403,
  ],
  [
    'a team of one of two targets',
    as.user('research'),
    'lab/cluster/team-platform',
    'a target that',
  ],
  [
    'a reader of one of two targets',
    as.user('auditors'),
    'fleet/cluster/team-platform',
    'a target that',
  ],
  [
    'a kind without namespaces',
    as.service('monitor'),
    'fleet/zone/_',
    'no namespace',
  ],
  ['a namespace left out', PAYMENTS, 'fleet/cluster/_', 'no namespace'],
  ['a kind with secrets', PAYMENTS, 'fleet/safe/team-payments', 'not shown'],
  [
    'a namespace without a viewer',
    PAYMENTS,
    'fleet/cluster/team-missing',
    'does not exist',
  ],
])('answers for %s', async (_, who, place, wanted) => {
  const { code, token, reason } = await ask(who, place);
  const got = code === 200 ? ((token && 'token') ?? reason) : code;
  expect(String(got)).toContain(String(wanted));
  expect(Boolean(token)).toBe(wanted === 'token');
});

it.each([
  ['denies', () => ({ result: 'DENY' })],
  [
    'has a condition',
    permission =>
      createClusterRegistrationConditionalDecision(
        permission,
        clusterRegistrationConditions.isOwner({
          claims: ['group:default/payments'],
        }),
      ),
  ],
])('gives none where the policy %s', async (_, decision) => {
  decide = permission =>
    permission.name.endsWith('.read') ? decision(permission) : undefined;
  expect(await ask()).toEqual({
    code: 200,
    reason: expect.stringContaining('permission policy'),
  });
});

it.each([
  [
    'every team’s',
    undefined,
    CLUSTER_REGISTRATION.group,
    'clusterregistrations',
    READ,
  ],
  ['Secrets', 'team-payments', '', 'secrets', ['get']],
  ['a kind with secrets', 'team-payments', 'example.org', 'safes', ['list']],
  ['what no profile serves', 'team-payments', '', 'configmaps', ['get']],
  ['by wildcard', 'team-payments', CLUSTER_REGISTRATION.group, '*', READ],
  ['and write', 'team-payments', 'example.org', 'plains', ['patch']],
])(
  'gives none that can read %s',
  async (_, namespace, group, resource, verbs) => {
    await grant(namespace, {
      apiGroups: [group],
      resources: [resource],
      verbs,
    });
    expect(await until('reason')).toContain('more rights');
  },
);

it('gives none where the backend may not ask for it', async () => {
  const ref = {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRole',
    metadata: { name: 'cluster-registration:read-context' },
  };
  const { rules } = await client.get(ref);
  undo.push(() => client.patch(ref, { rules }));
  await client.patch(ref, {
    rules: rules.filter(({ verbs }) => !verbs.includes('create')),
  });
  expect(await until('reason')).toContain('may not request');
});

it('gives none while another target has a file in the namespace', async () => {
  const { client: git } = sandbox.gitea;
  const commit = content =>
    git.commitFiles(sandbox.state.gitea.repo, {
      branch: 'main',
      message: 'Stray',
      files: { 'lab/stray.yaml': content },
    });
  const metadata = { name: 'stray', namespace: 'team-payments' };
  await commit(JSON.stringify({ ...XR, metadata, spec: {} }));
  undo.push(() => commit(null));
  expect(await until('reason')).toContain('a target that');
});
