/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["expect*"] }] */
import { mockServices } from '@backstage/backend-test-utils';
import {
  CLUSTER_REGISTRATION,
  SCHEMA_REVISION,
  examineProxy,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  argoCdCrds,
  claimPort,
  installCrds,
  writtenSet,
  borrowSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { cloneDeep } from 'lodash';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { as, startBackend } from '../__testUtils__/startBackend';
import { hostFor } from '../git/__testUtils__';
import { connect } from '../kubernetes/connect';
import { checkRepository } from './checkRepository';

jest.setTimeout(120_000);

const ADMIN = as.user('platform');
const GROUP = CLUSTER_REGISTRATION.group;
const XRD = {
  apiVersion: 'apiextensions.crossplane.io/v2',
  kind: 'CompositeResourceDefinition',
  metadata: { name: `clusterregistrations.${GROUP}` },
};
const POLICY = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingAdmissionPolicy',
  metadata: { name: 'cluster-registration-dry-run-only' },
};
const rbac = (kind, name, namespace?) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind,
  metadata: { name, namespace },
});

const BRIDGE_RIGHT = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'RoleBinding',
  metadata: {
    name: 'cluster-registration:gitops-bridge:dry-run',
    namespace: 'argocd',
  },
};

let bridgeRight;
let sandbox;
let client;
let backend;
let deniesDoctor = false;

/** A copy of a kubeconfig, with one text replaced. */
function variantOf(name, from, to) {
  const original = sandbox.environment.BACKEND_KUBECONFIG;
  const path = `${original}.${name}`;
  writeFileSync(path, readFileSync(original, 'utf8').replace(from, to));
  return path;
}

beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
  client = sandbox.kubernetes.client;
  // This backend does not serve that profile, so the right would be one too many.
  bridgeRight = await client.get(BRIDGE_RIGHT);
  await client.delete(BRIDGE_RIGHT);
  const { GITEA_URL, GITEA_REPO, KUBERNETES_URL } = sandbox.environment;
  const other = (id, kubeconfig, more) => ({
    id,
    repository: `${GITEA_URL}/${GITEA_REPO}`,
    path: `${id}/{name}.yaml`,
    kubernetes: { cluster: id, kubeconfig },
    ...more,
  });
  const nowhere = `https://127.0.0.1:${await claimPort('nothing')}`;
  const down = variantOf('down', KUBERNETES_URL, nowhere);
  const decide = async requests =>
    requests.map(({ permission }) => ({
      result: deniesDoctor && /doctor/.test(permission.name) ? 'DENY' : 'ALLOW',
    }));
  backend = await startBackend(sandbox, {
    target: {
      readers: ['service:monitor'],
      entities: [{ tags: ['{annotations.tag}'] }],
    },
    moreTargets: [
      other('down', down, {
        branch: 'absent',
        readers: ['group:default/auditors'],
        kubernetes: {
          cluster: 'down',
          kubeconfig: down,
          dryRun: { kubeconfig: variantOf('stale', /token: .*/, 'token: old') },
        },
      }),
      other('closed', sandbox.environment.BACKEND_KUBECONFIG, {}),
      other('plain', sandbox.environment.BACKEND_KUBECONFIG, {
        readers: ['group:default/auditors'],
        operatorCluster: { kubeconfig: sandbox.state.kubeconfig },
        argoCd: { kubeconfig: sandbox.state.kubeconfig },
      }),
    ],
    permissions: mockServices.permissions.mock({
      authorize: decide,
      authorizeConditional: decide,
    }).factory,
    config: {
      clusterRegistration: {
        profiles: [
          { id: 'database', schema: { xrd: 'databases.data.example.org' } },
          { id: 'lost', schema: { file: 'no-such-file.yaml' } },
        ],
      },
    },
  });
});
afterAll(async () => {
  await backend?.stop();
  await client?.apply({ ...bridgeRight, ...BRIDGE_RIGHT });
  await sandbox?.stop();
});

const undo = [];
afterEach(async () => {
  deniesDoctor = false;
  for (const step of undo.splice(0).reverse()) {
    await step();
  }
});

const byName = checks =>
  Object.fromEntries(
    checks.map(each => [[each.id, each.subject].join(' ').trim(), each]),
  );
const outcomes = checks =>
  Object.fromEntries(
    Object.entries(byName(checks)).map(([name, each]) => [name, each.outcome]),
  );
const examine = (target = 'fleet', who = ADMIN) =>
  backend.get(`/doctor?target=${target}`, who);

/** Roles and policies come into force after a moment. */
async function expectChecks(wanted) {
  let checks;
  await waitFor('the outcomes', async () => {
    checks = byName((await examine()).targets[0].checks);
    return wanted.every(
      ([name, outcome, message]) =>
        checks[name].outcome === outcome &&
        checks[name].message.includes(message),
    );
  }).catch(() => undefined);
  for (const [name, outcome, message] of wanted) {
    expect(checks[name]).toMatchObject({
      outcome,
      message: expect.stringContaining(message),
      ...(outcome !== 'passed' && { fix: expect.any(String) }),
    });
  }
}

const expectCheck = (...check) => expectChecks([check]);

async function edit(ref, change) {
  const { metadata, ...before } = await client.get(ref);
  const { annotations, labels } = metadata;
  const original = {
    ...before,
    metadata: { ...ref.metadata, annotations, labels },
  };
  undo.push(() => client.apply(original));
  const changed = cloneDeep(original);
  await (change
    ? client.apply((change(changed), changed))
    : client.delete(ref));
}

async function grant(account, namespace, rule, home = 'backstage') {
  const name = `extra-${undo.length}`;
  const role = { ...rbac('Role', name, namespace), rules: [rule] };
  const binding = {
    ...rbac('RoleBinding', name, namespace),
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name },
    subjects: [
      {
        kind: 'ServiceAccount',
        name: `cluster-registration-${account}`,
        namespace: home,
      },
    ],
  };
  await client.apply(role);
  await client.apply(binding);
  undo.push(
    () => client.delete(role),
    () => client.delete(binding),
  );
}

it('passes what we ship, writes nothing, and shows no token', async () => {
  await expectCheck('dry-run-confined', 'passed', 'ClusterRegistration');
  const report = await examine();
  expect(outcomes(report.targets[0].checks)).toEqual({
    // The tests' own access names a namespace that does not exist.
    access: 'warning',
    'git-branch': 'passed',
    'git-write': 'passed',
    'git-rules': 'passed',
    'git-files': 'passed',
    'git-duplicates': 'passed',
    'definition ClusterRegistration': 'passed',
    'definition Cluster': 'passed',
    'definition RancherCluster': 'passed',
    'definition Database': 'passed',
    'definition Object': 'passed',
    'definition ClusterbookCluster': 'passed',
    'composition ClusterRegistration': 'passed',
    'composition Cluster': 'passed',
    'composition RancherCluster': 'passed',
    'composition Database': 'passed',
    'environment ClusterRegistration': 'passed',
    'environment RancherCluster': 'passed',
    'requirements ClusterRegistration': 'passed',
    'requirements Cluster': 'passed',
    'requirements RancherCluster': 'passed',
    'backend-reads': 'passed',
    'backend-explains': 'passed',
    // This cluster has no Argo CD.
    'argocd-reads': 'passed',
    'entity-values': 'passed',
    'backend-confined': 'passed',
    'dry-run-works': 'passed',
    'dry-run-confined': 'passed',
    viewers: 'passed',
  });
  // This backend has no catalog and no scaffolder.
  expect(outcomes(report.checks)).toEqual({
    templates: 'not-run',
    actions: 'not-run',
    audit: 'warning',
    profiles: 'failed',
  });
  const { GITEA_TOKEN, GITEA_REPO } = sandbox.environment;
  expect(JSON.stringify(report)).not.toMatch(new RegExp(`${GITEA_TOKEN}|eyJ`));
  expect(await sandbox.gitea.client.listBranches(GITEA_REPO)).toEqual(['main']);
  expect(
    await sandbox.gitea.client.listPullRequests(GITEA_REPO, 'all'),
  ).toEqual([]);
});

it('lists each file that cannot be read, and each resource that is there twice', async () => {
  const { GITEA_REPO } = sandbox.environment;
  const push = files => sandbox.gitea.client.commitFiles(GITEA_REPO, { files });
  const twice =
    'apiVersion: cluster.stuttgart-things.com/v1alpha1\nkind: Cluster\nmetadata: { name: a, namespace: b }\n';
  const files = {
    'clusters/team-payments/tab.yaml': 'a:\n\tb: c\n',
    'clusters/kustomization.yaml': 'resources: []\nresources: []\n',
    'clusters/dump.json': ' '.repeat(8 * 1024 * 1024 + 1),
    'clusters/twice.yaml': `${twice}---\n${twice}`,
  };
  await push(files);
  undo.push(() =>
    push(Object.fromEntries(Object.keys(files).map(path => [path, null]))),
  );
  const [{ checks }] = (await examine()).targets;
  expect(
    checks
      .filter(({ id }) => ['git-files', 'git-duplicates'].includes(id))
      .map(({ outcome, message }) => `${outcome} ${message}`),
  ).toEqual(
    [
      'warning clusters/dump.json cannot be read.',
      'failed clusters/kustomization.yaml:2 cannot be read.',
      'failed clusters/team-payments/tab.yaml:2 cannot be read.',
      'failed Git defines the cluster b/a more than once, in clusters/twice.yaml:3 and clusters/twice.yaml:7.',
    ].map(start => expect.stringContaining(start)),
  );

  // The parser's words may quote the file, so a privileged team gets none of another's.
  const tab = 'git-files clusters/team-payments/tab.yaml';
  const [whole] = (await examine('fleet', as.service('monitor'))).targets;
  expect(byName(whole.checks)[tab].message).toContain('Indent with spaces');
  expect(byName(checks)[tab].message).toMatch(/cannot be read\.$/);
  const { unreadableFiles } = await backend.get(
    '/resources?target=fleet',
    ADMIN,
  );
  expect(unreadableFiles.map(({ path }) => path)).toEqual([
    'clusters/dump.json',
    'clusters/kustomization.yaml',
  ]);
});

it('passes nothing that it could not ask', async () => {
  const [{ checks }] = (await examine('down', as.user('auditors'))).targets;
  const { access, 'git-branch': branch, ...rest } = outcomes(checks);
  expect([access, branch]).toEqual(['failed', 'failed']);
  expect(new Set(Object.values(rest))).toEqual(new Set(['not-run']));
  expect(byName(checks)['dry-run-confined'].message).toContain(
    'does not accept the credentials',
  );
  expect(checks.filter(({ fix }) => !fix)).toEqual([]);
});

it('warns without dry runs, and looks at the account in the operator’s cluster', async () => {
  const [{ checks }] = (await examine('plain', as.user('auditors'))).targets;
  expect(outcomes(checks)).toMatchObject({
    'dry-run-works': 'warning',
    'backend-confined operatorCluster': 'failed',
    'backend-confined argoCd': 'failed',
  });
});

describe('who may run it', () => {
  it.each([
    ['a privileged team', ADMIN, 200],
    ['its service', as.service('platform-ci'), 200],
    ['a reader', as.service('monitor'), 200],
    ['an ordinary team', as.user('payments'), 403],
    ['its service', as.ci, 403],
    ['the catalog', as.service('plugin:catalog'), 403],
  ])('%s', async (_, who, code) => {
    expect((await examine('fleet', who)).code).toBe(code);
    const { allowed } = await backend.get('/doctor/access', who);
    expect(allowed).toBe(code === 200);
  });

  it('takes its permission too', async () => {
    deniesDoctor = true;
    expect(await examine()).toMatchObject({
      code: 403,
      message: expect.stringContaining('cluster-registration.doctor.run'),
    });
  });

  it('tells anyone that a target names nobody, and no more', async () => {
    expect(await examine('closed', as.ci)).toMatchObject({
      checks: [{ id: 'targets', outcome: 'failed' }],
      targets: [],
    });
  });

  it('says what it left out', async () => {
    const { checks, targets } = await backend.get('/doctor', ADMIN);
    expect(targets.map(({ id }) => id)).toEqual(['fleet']);
    expect(checks[0].id).toBe('targets');
    expect((await examine('flet')).code).toBe(400);
  });
});

describe('the Git token', () => {
  async function verdicts(repo, token) {
    const { GITEA_HOST: host, GITEA_URL: baseUrl } = sandbox.environment;
    const integrations = { gitea: [{ host, baseUrl, password: token }] };
    const checks = await checkRepository(
      hostFor(`${baseUrl}/${repo}`, integrations),
      'main',
    );
    expect(JSON.stringify(checks)).not.toContain(token);
    return checks.map(({ outcome }) => outcome);
  }

  it('fails with a scope that is narrower than its owner’s rights', async () => {
    const { url, username, password } = sandbox.gitea;
    const response = await fetch(`${url}/api/v1/users/${username}/tokens`, {
      method: 'POST',
      headers: {
        authorization: `Basic ${btoa(`${username}:${password}`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify({ name: 'narrow', scopes: ['read:repository'] }),
    });
    const { sha1 } = await response.json();
    expect(await verdicts(sandbox.state.gitea.repo, sha1)).toEqual([
      'passed',
      'failed',
    ]);
  });

  it('fails where its account only reads, or the repository takes nothing', async () => {
    const { client: git, token } = sandbox.gitea;
    const repo = await git.createRepo('other');
    const readOnly = ['passed', 'failed'];
    expect(await verdicts(repo, token)).toEqual(['passed', 'passed']);
    expect(await verdicts(repo, sandbox.environment.GITEA_TOKEN)).toEqual(
      readOnly,
    );
    for (const settings of [
      { has_pull_requests: false },
      { has_pull_requests: true, archived: true },
    ]) {
      await git.request('PATCH', `/repos/${repo}`, settings);
      expect(await verdicts(repo, token)).toEqual(readOnly);
    }
    expect(await verdicts(repo, 'f'.repeat(40))).toEqual(['failed', 'not-run']);
  });
});

describe('the XRD', () => {
  const NAME = 'definition ClusterRegistration';
  const { annotation, current } = SCHEMA_REVISION;

  it.each([
    [
      'older',
      current - 1,
      'failed',
      'spec.adopt is missing',
      fields => delete fields.adopt,
    ],
    [
      'newer',
      current + 1,
      'warning',
      'spec.gpu is added',
      fields => (fields.gpu = { type: 'boolean' }),
    ],
    [
      'edited',
      current,
      'failed',
      'spec.adopt differs',
      fields => (fields.adopt.default = true),
    ],
    [
      'reworded',
      current,
      'passed',
      'this release',
      fields => (fields.adopt.description = 'Ours.'),
    ],
  ])(
    'tells one that is %s',
    async (word, revision, outcome, message, change) => {
      await edit(XRD, ({ metadata, spec }) => {
        metadata.annotations[annotation] = String(revision);
        change(
          spec.versions[0].schema.openAPIV3Schema.properties.spec.properties,
        );
      });
      await expectCheck(NAME, outcome, message);
      await expectCheck(NAME, outcome, outcome === 'passed' ? '' : word);
    },
  );

  it('tells a bare CRD, and one that it may not read', async () => {
    await edit(XRD);
    await expectCheck(NAME, 'failed', 'has no XRD');
    await edit(
      rbac('ClusterRoleBinding', 'cluster-registration:backend-context'),
    );
    await expectCheck(NAME, 'not-run', 'could not be read');
    await expectCheck(
      'backend-reads',
      'failed',
      'list, watch environmentconfigs',
    );
    await expectCheck('dry-run-confined', 'not-run', 'Updates could not');
  });
});

describe('what the install guide sets up', () => {
  const named = (apiVersion, kind) => (name, namespace?) => ({
    apiVersion,
    kind,
    metadata: { name, namespace },
  });
  const composition = named('apiextensions.crossplane.io/v1', 'Composition');
  const environment = named(
    'apiextensions.crossplane.io/v1beta1',
    'EnvironmentConfig',
  );
  const fn = name =>
    named(
      'pkg.crossplane.io/v1',
      'Function',
    )(`crossplane-contrib-function-${name}`);
  const store = named('external-secrets.io/v1', 'ClusterSecretStore');
  const REGISTRATION = 'requirements ClusterRegistration';

  // Each round deletes things that different checks look for, as one run of the doctor sees them all.
  it.each(
    [
      [
        [
          composition('cluster-registration'),
          'composition ClusterRegistration',
          'failed',
          'no Composition cluster-registration',
        ],
        [
          composition('cluster'),
          'composition Cluster',
          'failed',
          'no Composition cluster ',
        ],
        [
          composition('rancher-cluster'),
          'composition RancherCluster',
          'failed',
          'no Composition',
        ],
        [
          composition('database'),
          'composition Database',
          'failed',
          'no Composition database',
        ],
        [
          environment('cluster-registration-default'),
          'environment ClusterRegistration',
          'failed',
          'holds defaults',
        ],
        [
          rbac(
            'RoleBinding',
            'cluster-registration:backend-parts',
            'team-platform',
          ),
          'backend-explains',
          'failed',
          'get objects.kubernetes.m.crossplane.io in team-platform',
        ],
        [
          rbac('ClusterRoleBinding', 'cluster-registration-provider'),
          REGISTRATION,
          'warning',
          'cluster-registration-provider is missing',
        ],
        [
          store('vault-kubeconfigs'),
          'requirements Cluster',
          'warning',
          'deliver no kubeconfig',
        ],
      ],
      [
        [
          fn('kcl'),
          'composition Database',
          'failed',
          'function-kcl is missing',
        ],
        [
          environment('rancher-default'),
          'environment RancherCluster',
          'warning',
          'machine pools are refused',
        ],
        [
          rbac('RoleBinding', 'cluster-registration:read-events', 'default'),
          'backend-explains',
          'failed',
          'list events in default',
        ],
        [
          named(
            'kubernetes.m.crossplane.io/v1alpha1',
            'ClusterProviderConfig',
          )('default'),
          REGISTRATION,
          'failed',
          'never reaches the operator',
        ],
        [
          named(
            'opentofu.m.upbound.io/v1beta1',
            'ClusterProviderConfig',
          )('rancher-cluster'),
          'requirements RancherCluster',
          'failed',
          'rancher-cluster is missing',
        ],
        [
          store('vault-kubeconfigs-push'),
          'requirements Cluster',
          'warning',
          'stores no kubeconfig',
        ],
      ],
      [
        [
          named(XRD.apiVersion, XRD.kind)('databases.data.example.org'),
          'composition Database',
          'failed',
          'XRD databases',
        ],
        [
          rbac(
            'Role',
            'cluster-registration:read-operator',
            'clusterbook-system',
          ),
          'backend-explains',
          'failed',
          'get deployments.apps',
        ],
        [
          named(
            'clusterbook.stuttgart-things.com/v1alpha1',
            'ClusterbookProviderConfig',
          )('default'),
          REGISTRATION,
          'failed',
          'gets no address',
        ],
        [
          rbac('RoleBinding', 'cluster-kubeconfig-delivery', 'argocd'),
          'requirements Cluster',
          'warning',
          'argocd/cluster-kubeconfig-delivery',
        ],
      ],
      [
        [
          rbac('ClusterRoleBinding', 'cluster-registration:database:backend'),
          'backend-reads',
          'failed',
          'list, watch compositeresourcedefinitions',
        ],
        [
          named(
            POLICY.apiVersion,
            `${POLICY.kind}Binding`,
          )('cluster-registration-owner'),
          REGISTRATION,
          'warning',
          'race for one name',
        ],
      ],
    ].map(round => [round]),
  )('is missed when it is deleted, round %#', async round => {
    for (const [ref] of round) {
      await edit(ref);
    }
    await expectChecks(round.map(([, ...check]) => check));
  });

  it('is faulted when it is there and cannot work', async () => {
    await edit(
      fn('auto-ready'),
      ({ status }) => (status.conditions[0].status = 'False'),
    );
    await edit(environment('cluster-registration-default'), ({ data }) => {
      data.network.key = 10.3;
      data.argocdNamespace = 'gitops';
    });
    const operator = named('apps/v1', 'Deployment')(
      'clusterbook-operator',
      'clusterbook-system',
    );
    await client.patchStatus(operator, { availableReplicas: 0 });
    undo.push(() => client.patchStatus(operator, { availableReplicas: 1 }));
    await expectChecks([
      ['composition Cluster', 'failed', 'auto-ready is not healthy'],
      ['environment ClusterRegistration', 'failed', 'network.key'],
      [REGISTRATION, 'failed', 'Namespace gitops is missing'],
      [REGISTRATION, 'failed', 'no available replica'],
    ]);
  });

  it('includes the rights to a configured kind’s parts, once one shows them', async () => {
    const database = {
      ...named('data.example.org/v1alpha1', 'Database')(
        'orders',
        'team-payments',
      ),
      spec: { engine: 'postgres', version: '16' },
    };
    await client.apply(database);
    undo.push(async () => {
      await client.delete(database);
      await waitFor('its end', async () => !(await client.get(database)));
    });
    await edit(
      rbac('ClusterRole', 'cluster-registration:database:backend'),
      ({ rules }) => rules.pop(),
    );
    await expectCheck('backend-explains', 'warning', 'Instance');
  });
});

describe('the dry-run identity', () => {
  const registrations = () =>
    client.list({
      apiVersion: `${GROUP}/v1alpha1`,
      kind: 'ClusterRegistration',
    });

  it('is caught when the policy names another account, and nothing is stored', async () => {
    await edit(POLICY, ({ spec }) => {
      spec.matchConditions[0].expression =
        "request.userInfo.username == 'other'";
    });
    await expectCheck('dry-run-confined', 'failed', 'can change the cluster');
    expect(await registrations()).toEqual([]);
  });

  it('is caught when the policy leaves updates out', async () => {
    await edit(POLICY, ({ spec }) => {
      spec.matchConstraints.resourceRules[0].operations = ['CREATE'];
    });
    await expectCheck('dry-run-confined', 'failed', 'does not cover updates');
  });

  it('is caught when the policy spares any one team', async () => {
    await edit(POLICY, ({ spec }) => {
      spec.matchConditions[0].expression +=
        " && request.namespace != 'team-platform'";
    });
    await expectCheck('dry-run-confined', 'failed', 'in team-platform, so');
  });

  it('is caught when a selector makes exemptions, until the fix is followed', async () => {
    const kubectl = (...args) =>
      execFileSync(
        'kubectl',
        ['--kubeconfig', sandbox.state.kubeconfig, ...args],
        { stdio: 'pipe' },
      );
    const selector = {
      matchExpressions: [{ key: 'exempt', operator: 'DoesNotExist' }],
    };
    for (const [kind, spec] of [
      [POLICY.kind, { matchConstraints: { objectSelector: selector } }],
      [
        `${POLICY.kind}Binding`,
        { matchResources: { namespaceSelector: selector } },
      ],
    ]) {
      kubectl(
        'patch',
        kind,
        POLICY.metadata.name,
        '--type=merge',
        `--patch=${JSON.stringify({ spec })}`,
      );
    }
    await expectCheck(
      'dry-run-confined',
      'failed',
      'narrowed by its objectSelector, and is narrowed by its binding’s namespaceSelector',
    );
    const file = join(__dirname, '../../../../examples/rbac/dry-run.yaml');
    kubectl('apply', '-f', file);
    kubectl('replace', '-f', file);
    await expectCheck('dry-run-confined', 'passed', 'every namespace');
  });

  it('is caught with rights beyond the served kinds', async () => {
    await grant('dry-run', 'argocd', {
      apiGroups: [''],
      resources: ['secrets'],
      verbs: ['patch'],
    });
    await expectCheck('dry-run-confined', 'failed', 'patch secrets in argocd');
  });

  it('is not called confined when it can do nothing at all', async () => {
    await edit(rbac('ClusterRoleBinding', 'cluster-registration:dry-run'));
    await edit(
      rbac('ClusterRoleBinding', 'cluster-registration:database:dry-run'),
    );
    await expectCheck('dry-run-works', 'failed', 'create, patch');
    await expectCheck('dry-run-confined', 'not-run', 'could be tried');
  });
});

it('lets the backend get Objects only in the teams’ namespaces', async () => {
  await grant('backend', 'default', {
    apiGroups: ['kubernetes.m.crossplane.io'],
    resources: ['objects'],
    verbs: ['get'],
  });
  await expectCheck('backend-confined', 'failed', 'crossplane.io in default.');
});

it('lets the backend read Applications only in Argo CD’s namespace, and sync none', async () => {
  const applications = {
    apiGroups: ['argoproj.io'],
    resources: ['applications'],
  };
  await grant('backend', 'argocd', { ...applications, verbs: ['patch'] });
  await grant('backend', 'default', { ...applications, verbs: ['list'] });
  await expectCheck(
    'backend-confined',
    'failed',
    'patch, list applications.argoproj.io in argocd, default.',
  );
});

it('lets the backend ask only for the viewers’ tokens', async () => {
  await grant('backend', 'kube-system', {
    apiGroups: [''],
    resources: ['serviceaccounts/token'],
    verbs: ['create'],
  });
  await expectCheck('backend-confined', 'failed', 'token in kube-system.');
});

describe('a viewer', () => {
  it('fails if it reads another team’s namespace', async () => {
    const rule = {
      apiGroups: [GROUP],
      resources: ['clusters'],
      verbs: ['get'],
    };
    await grant('viewer', 'team-platform', rule, 'team-payments');
    await expectCheck(
      'viewers',
      'failed',
      `that of team-payments can get clusters.${GROUP} in team-platform.`,
    );
  });

  it('is missed, and so is its binding', async () => {
    await edit(
      rbac('RoleBinding', 'cluster-registration:viewer', 'team-payments'),
    );
    await edit({
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: {
        name: 'cluster-registration-viewer',
        namespace: 'team-platform',
      },
    });
    await expectCheck(
      'viewers',
      'warning',
      'in team-payments it may not watch',
    );
    await expectCheck(
      'viewers',
      'warning',
      'in team-platform it does not exist',
    );
  });
});

it('judges the proxy’s account, in any namespace, while no cluster exists', async () => {
  await client.apply({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'vault' },
  });
  const { proxy } = (await examine()).targets[0];
  const { BACKEND_KUBECONFIG: kubeconfig, KUBERNETES_PROXY_TOKEN } =
    sandbox.environment;
  await grant('proxy', 'team-platform', {
    apiGroups: [GROUP],
    resources: ['rancherclusters/status'],
    verbs: ['get'],
  });
  await grant('proxy', 'vault', {
    apiGroups: [''],
    resources: ['secrets'],
    resourceNames: ['root'],
    verbs: ['get'],
  });
  await grant('proxy', 'team-payments', {
    apiGroups: ['kubernetes.m.crossplane.io'],
    resources: ['*'],
    verbs: ['list'],
  });
  await grant('proxy', 'team-platform', {
    apiGroups: [GROUP],
    resources: ['clusters'],
    verbs: ['delete'],
  });
  await grant('proxy', 'default', {
    apiGroups: [''],
    resources: ['pods'],
    verbs: ['list'],
  });

  const checks = await examineProxy(
    proxy,
    (path, { signal, method, body, headers }) =>
      connect(
        { cluster: 'proxy', kubeconfig },
        headers?.['Backstage-Kubernetes-Authorization']?.split(' ')[1] ??
          KUBERNETES_PROXY_TOKEN,
      )(
        path,
        signal,
        body && { method, body, contentType: 'application/json' },
      ),
    ref =>
      backend.post(`/resources/${formatResourceRef(ref)}/token`, {}, ADMIN),
  );
  expect(checks).toMatchObject([
    { id: 'proxy-reads', outcome: 'passed' },
    // Without the WatchList feature, an empty list gives no event to check by.
    { id: 'proxy-streams', outcome: 'not-run' },
    { id: 'proxy-confined', outcome: 'failed' },
  ]);
  expect(
    checks[2].message
      .split(/ can |; |\.$/)
      .slice(1, -1)
      .sort(),
  ).toEqual([
    `delete clusters.${GROUP} in team-platform`,
    `get rancherclusters/status.${GROUP} in team-platform`,
    'get secrets in vault',
    'list *.kubernetes.m.crossplane.io in team-payments',
  ]);
});

it('names the resources of which a value is left out', async () => {
  const xr = {
    apiVersion: `${GROUP}/v1alpha1`,
    kind: 'ClusterRegistration',
    metadata: {
      name: 'tagged',
      namespace: 'team-platform',
      annotations: { tag: 'a b' },
    },
    spec: {},
  };
  await client.apply(xr);
  undo.push(() => client.delete(xr));
  await expectCheck(
    'entity-values',
    'warning',
    'tagged: The tag {annotations.tag} is not',
  );
});

// Late, as the backend does not forget that it has read Argo CD.
it('says how to let the backend read Argo CD, until that is followed', async () => {
  await expectCheck('argocd-reads', 'passed', 'not installed');
  const name = 'cluster-registration:read-applications';
  await edit(rbac('RoleBinding', name, 'argocd'));
  await edit(rbac('Role', name, 'argocd'));
  await installCrds(client, argoCdCrds());
  await expectCheck(
    'argocd-reads',
    'failed',
    'list, watch applications.argoproj.io in argocd',
  );

  const { fix } = byName((await examine()).targets[0].checks)['argocd-reads'];
  execFileSync('sh', ['-ec', fix.split('run: ')[1]], {
    env: { ...process.env, KUBECONFIG: sandbox.state.kubeconfig },
  });
  await expectCheck('argocd-reads', 'warning', 'no ApplicationSet in argocd');
  await client.apply(writtenSet('security.kyverno', 'direct'));
  await expectChecks([
    ['argocd-reads', 'passed', 'It watches'],
    ['backend-confined', 'passed', ''],
  ]);
});

// Last, as it is not undone.
it('needs ClusterRegistration and what that builds on, but only warns of the kinds that create clusters', async () => {
  for (const name of [
    `rancherclusters.${GROUP}`,
    `clusterregistrations.${GROUP}`,
    'objects.kubernetes.m.crossplane.io',
    'clusterbookclusters.clusterbook.stuttgart-things.com',
  ]) {
    await client.delete({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name },
    });
  }
  await expectCheck('definition RancherCluster', 'warning', 'does not serve');
  for (const kind of ['ClusterRegistration', 'Object', 'ClusterbookCluster']) {
    await expectCheck(`definition ${kind}`, 'failed', 'does not serve');
  }
});
