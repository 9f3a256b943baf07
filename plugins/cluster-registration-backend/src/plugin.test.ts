import { mockServices } from '@backstage/backend-test-utils';
import {
  CLUSTERBOOK_CLUSTER,
  apiVersionOf,
  clusterRegistrationPermissions,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  KubernetesClient,
  startKubernetes,
  startSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { readFileSync } from 'node:fs';
import { description } from './__testUtils__/openapi/checkExchange';
import { departures } from './__testUtils__/openapi/watchTraffic';
import { as, startBackend } from './__testUtils__/startBackend';
import { startMetrics } from './__testUtils__/startMetrics';
import {
  clusterRegistrationConditions,
  createClusterRegistrationConditionalDecision,
} from './auth/rules';

jest.setTimeout(180_000);

const metrics = startMetrics();
let sandbox;
let backend;
let repo;
beforeAll(async () => {
  sandbox = await startSandbox({ portal: false });
  repo = sandbox.state.gitea.repo;
  backend = await (await startBackend(sandbox)).ready();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

async function withBackend(options, work) {
  const other = await startBackend(sandbox, options);
  try {
    await work(await other.ready());
  } finally {
    await other.stop();
  }
}

const errors = ({ findings }) =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map(({ code, path }) => `${code} at ${path}`);
const pullAt = async url =>
  (await sandbox.gitea.client.listPullRequests(repo, 'all')).find(
    pull => pull.html_url === url,
  );

function rawCluster(name, annotations = {}) {
  const spec = {
    clusterName: name,
    networkKey: '10.31.103',
    providerConfigRef: { name: 'default' },
    kubeconfigSecretRef: { name, namespace: 'argocd' },
  };
  return {
    apiVersion: apiVersionOf(CLUSTERBOOK_CLUSTER),
    kind: CLUSTERBOOK_CLUSTER.kind,
    metadata: { name, annotations },
    spec,
  };
}

describe('checks that need the world', () => {
  it('passes a sound request, and offers the pools with their free addresses', async () => {
    const plan = await backend.plan({
      name: 'sound',
      namespace: 'team-payments',
    });
    expect(plan).toMatchObject({ action: 'create', findings: [] });
    expect(plan.suggestions['spec.network.key']).toEqual([
      expect.objectContaining({ value: '10.31.103' }),
      expect.objectContaining({
        value: '10.31.104',
        note: expect.stringMatching(/^\d+ of 250 /),
      }),
    ]);
  });

  it.each([
    [{ namespace: 'team-missing' }, 'missing-reference at metadata.namespace'],
    [
      { spec: { providerConfigRef: 'nope' } },
      'missing-reference at spec.providerConfigRef',
    ],
    [
      { spec: { network: { providerConfig: 'nope' } } },
      'missing-reference at spec.network.providerConfig',
    ],
    [
      { spec: { network: { key: '10.9.9' } } },
      'pool-unknown at spec.network.key',
    ],
    [
      {
        spec: {
          network: { lbRange: { start: '10.31.103.5', stop: '10.31.103.20' } },
        },
      },
      'range-taken at spec.network.lbRange',
    ],
    [
      {
        spec: {
          network: { lbRange: { start: '10.31.100.1', stop: '10.31.110.1' } },
        },
      },
      'range-taken at spec.network.lbRange',
    ],
    [
      {
        spec: {
          network: { lbRange: { start: '10.9.9.100', stop: '10.9.9.20' } },
        },
      },
      'rule at spec.network.lbRange',
    ],
    [
      { spec: { network: { lbRange: { count: 250 } } } },
      'pool-full at spec.network.key',
    ],
    [{ name: 'default' }, 'name-taken at metadata.name'],
    [{ name: 'build-farm' }, 'name-taken at metadata.name'],
    [{ name: 'refunds-staging' }, 'name-taken at metadata.name'],
  ])('refuses %j and leaves no branch', async (request, expected) => {
    const before = await sandbox.gitea.client.listBranches(repo);
    const { error } = await backend.request({
      name: 'refused',
      namespace: 'team-payments',
      ...request,
    });
    expect(errors(error)).toEqual([expected]);
    expect(await sandbox.gitea.client.listBranches(repo)).toEqual(before);
  });

  it('warns of a load balancer range in a pool, and passes one outside', async () => {
    const plan = (start, stop) =>
      backend.plan({
        name: 'ranged',
        namespace: 'team-payments',
        spec: { network: { lbRange: { start, stop } } },
      });
    expect(
      (await plan('10.31.103.200', '10.31.103.210')).findings,
    ).toMatchObject([{ severity: 'warning', code: 'range-in-pool' }]);
    expect((await plan('172.18.0.9', '172.18.0.100')).findings).toEqual([]);
  });

  it('calls a cluster blocked whose file the API server would refuse', async () => {
    const path = 'clusters/team-payments/ledger-staging.yaml';
    const good = await sandbox.gitea.client.readFile(repo, path);
    const summaryWith = async content => {
      await sandbox.gitea.client.commitFiles(repo, {
        files: { [path]: content },
      });
      // A request rereads Git.
      await backend.request({ name: 'build-farm', namespace: 'team-payments' });
      return (
        await backend.get(
          '/resources/fleet/cluster-registration/team-payments/ledger-staging',
        )
      ).summary;
    };
    expect(
      await summaryWith(good.replace(/^spec:/m, 'spec:\n  clusterType: other')),
    ).toMatchObject({
      phase: 'Blocked',
      message: expect.stringContaining(
        'spec.clusterType: The cluster type cannot change',
      ),
    });
    expect((await summaryWith(good)).phase).toBe('Ready');
  });

  it('refuses a full pool, unless it already holds the name', async () => {
    sandbox.clusterbook.setPool('10.31.105', 1);
    sandbox.clusterbook.reserve('10.31.105', 'holder');
    const plan = name =>
      backend.plan({
        name,
        namespace: 'team-payments',
        spec: { network: { key: '10.31.105' } },
      });
    expect(errors(await plan('newcomer'))).toEqual([
      'pool-full at spec.network.key',
    ]);
    expect(errors(await plan('holder'))).toEqual([]);
  });

  it('refuses the name of a live resource that no file describes', async () => {
    await sandbox.kubernetes.client.apply({
      apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
      kind: 'ClusterRegistration',
      metadata: { name: 'by-hand', namespace: 'default' },
      spec: { managementPolicies: ['Observe'] },
    });
    const plan = await waitFor('the watch', async () => {
      const each = await backend.plan({
        name: 'by-hand',
        namespace: 'team-payments',
      });
      return each.action === 'refuse' && each;
    });
    expect(plan.findings[0].message).toContain('in the namespace default');
  });

  it('lets only the same owner pick up a cluster that was left behind, and only as it was', async () => {
    await sandbox.kubernetes.client.apply(
      rawCluster('left', {
        'cluster.stuttgart-things.com/owner': 'team-payments/left',
      }),
    );
    await sandbox.kubernetes.client.apply(rawCluster('raw'));
    const payments = { namespace: 'team-payments' };
    const platform = [{ owner: 'platform' }, as.service('platform-ci')];
    expect(await backend.plan({ ...payments, name: 'left' })).toMatchObject({
      action: 'create',
      findings: [{ code: 'picks-up' }, { code: 'other-kubeconfig' }],
    });
    expect(
      errors(
        await backend.plan({
          ...payments,
          name: 'left',
          spec: { network: { key: '10.31.104' } },
        }),
      ),
    ).toEqual(['fixed-field at spec.network.key']);
    expect(
      errors(
        await backend.plan(
          { ...platform[0], name: 'left', spec: { adopt: true } },
          platform[1],
        ),
      ),
    ).toEqual(['name-taken at metadata.name']);
    expect(errors(await backend.plan({ ...payments, name: 'raw' }))).toEqual([
      'name-taken at metadata.name',
    ]);
    expect(
      errors(
        await backend.plan(
          { ...platform[0], name: 'raw', spec: { adopt: true } },
          platform[1],
        ),
      ),
    ).toEqual([]);
  });

  it('asks the operator’s cluster, where that is another', async () => {
    const other = await startKubernetes();
    try {
      await withBackend(
        { target: { operatorCluster: { kubeconfig: other.kubeconfig } } },
        async remote => {
          // "raw" is taken, and the provider config exists, only on the management cluster.
          expect(
            errors(
              await remote.plan({ name: 'raw', namespace: 'team-payments' }),
            ),
          ).toEqual(['missing-reference at spec.network.providerConfig']);
        },
      );
    } finally {
      await other.stop();
    }
  });

  it('hears from the dry run what only the cluster’s own policies know', async () => {
    const apiVersion = 'admissionregistration.k8s.io/v1';
    const metadata = { name: 'no-forbidden-names' };
    await sandbox.kubernetes.client.apply({
      apiVersion,
      kind: 'ValidatingAdmissionPolicy',
      metadata,
      spec: {
        matchConstraints: {
          resourceRules: [
            {
              apiGroups: ['cluster.stuttgart-things.com'],
              apiVersions: ['*'],
              resources: ['*'],
              operations: ['CREATE'],
            },
          ],
        },
        validations: [
          {
            expression: "object.metadata.name != 'invalid'",
            message: 'Not that name.',
          },
          {
            expression: "object.metadata.name != 'forbidden'",
            message: 'Not that name.',
            reason: 'Forbidden',
          },
        ],
      },
    });
    await sandbox.kubernetes.client.apply({
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: ['Deny'] },
    });
    const findings = await Promise.all(
      ['invalid', 'forbidden'].map(name =>
        waitFor(
          'the policy',
          async () =>
            (await backend.plan({ name, namespace: 'team-payments' }))
              .findings[0],
        ),
      ),
    );
    const rejected = {
      severity: 'error',
      code: 'rejected',
      message: expect.stringContaining('Not that name.'),
    };
    expect(findings).toMatchObject([rejected, rejected]);
  });

  it('dry-runs under an identity that cannot write', async () => {
    const [, token] = readFileSync(
      sandbox.environment.DRY_RUN_KUBECONFIG,
      'utf8',
    ).match(/token: (\S+)/);
    const client = new KubernetesClient({
      ...sandbox.kubernetes.client.connection,
      token,
    });
    const manifest = name => ({
      apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
      kind: 'ClusterRegistration',
      metadata: { name, namespace: 'team-platform', labels: { a: 'b' } },
      spec: {},
    });
    await expect(
      client.apply(manifest('tried'), { dryRun: true }),
    ).resolves.toMatchObject({ metadata: { name: 'tried' } });
    await expect(client.apply(manifest('tried'))).rejects.toThrow(
      'This account can only dry-run.',
    );
    await expect(client.apply(manifest('build-farm'))).rejects.toThrow(
      'This account can only dry-run.',
    );
    await expect(
      client.patch(manifest('build-farm'), {
        metadata: { labels: { a: 'b' } },
      }),
    ).rejects.toThrow('This account can only dry-run.');
  });
});

describe('the pull request', () => {
  it('tells a reviewer who asks for what, with which values, and what was checked', async () => {
    const { pullRequests } = await backend.request(
      {
        name: 'judged',
        namespace: 'team-payments',
        spec: { platform: { cicd: { tekton: true } } },
      },
      as.user('payments'),
    );
    const { title, body } = await pullAt(pullRequests[0].url);
    expect(title).toBe('Add cluster judged');
    for (const part of [
      '`user:default/payments` asks for the cluster `judged`, owned by `group:default/payments`',
      '**CI/CD:** Tekton',
      '`10.31.103` (platform default)',
      '✅ The subnet has a free address',
      '✅ The API server accepts it in a dry run',
    ]) {
      expect(body).toContain(part);
    }
    expect(body).not.toContain('Not checked');
  });

  it.each([
    '@reviewer @platform/owners',
    'Closes #1',
    '![x](https://example.com/x.png) <img src=x>',
    '<!-- hidden',
    'a | b',
    '``` `` ` [x](https://example.com)',
    'x\n/merge\r/approve\u2028/close',
    '`',
  ])('shows %j as text, by Gitea’s own renderer', async text => {
    const request = {
      name: 'texts',
      namespace: 'team-payments',
      description: text,
    };
    const { body } = await pullAt(
      (await backend.request(request)).pullRequests[0].url,
    );
    const { url, token } = sandbox.state.gitea;
    const response = await fetch(`${url}/api/v1/markup`, {
      method: 'POST',
      headers: {
        authorization: `token ${token}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify({
        Text: body,
        Mode: 'comment',
        Context: `/${repo}`,
      }),
    });
    const html = await response.text();
    expect(html).toMatch(/Description: <code[^>]*>[^<]+<\/code><\/p>/);
    expect(html).not.toMatch(
      /<a [^>]*(?:mention|ref-issue|example\.com)|<img|<table/,
    );
    expect(body).not.toMatch(/^\s*\//m);
  });

  it('gets the configured labels, reviewers and draft state, and says what it could not get', async () => {
    await sandbox.gitea.client.request('POST', `/repos/${repo}/labels`, {
      name: 'cluster',
      color: '#00aabb',
    });
    const pullRequests = {
      labels: ['cluster'],
      reviewers: ['reviewer', 'nobody'],
      draft: true,
      autoMergeFor: ['platform-ci'],
    };
    await withBackend({ target: { pullRequests } }, async configured => {
      const response = await configured.request({
        name: 'decorated',
        namespace: 'team-payments',
      });
      expect(await pullAt(response.pullRequests[0].url)).toMatchObject({
        draft: true,
        state: 'open',
        labels: [{ name: 'cluster' }],
        requested_reviewers: [{ login: 'reviewer' }],
      });
      expect(response.findings).toMatchObject([
        { severity: 'warning', message: expect.stringContaining('nobody') },
      ]);
    });
  });

  it('is merged automatically for a named service, and for no other', async () => {
    await withBackend(
      { target: { pullRequests: { autoMergeFor: ['platform-ci'] } } },
      async configured => {
        const manual = await configured.request({
          name: 'manual',
          namespace: 'team-payments',
        });
        const automatic = await configured.request(
          { name: 'automatic', owner: 'platform' },
          as.service('platform-ci'),
        );
        expect(automatic.findings).toEqual([]);
        await waitFor(
          'the merge',
          async () => (await pullAt(automatic.pullRequests[0].url)).merged,
        );
        expect((await pullAt(manual.pullRequests[0].url)).state).toBe('open');
      },
    );
  });
});

describe('lanes', () => {
  const theirs =
    '/resources/fleet/cluster-registration/team-platform/build-farm';
  const namespaces = ({ items }) =>
    [...new Set(items.map(({ ref }) => ref.namespace))].sort();

  it.each([
    ['a user', as.user('payments')],
    ['a service', as.ci],
  ])('keeps %s to its namespaces on every route', async (_, headers) => {
    for (const request of [
      { owner: 'platform' },
      { namespace: 'team-platform' },
    ]) {
      expect(
        (await backend.request({ name: 'intruder', ...request }, headers)).code,
      ).toBe(403);
      expect(
        (await backend.plan({ name: 'intruder', ...request }, headers)).action,
      ).toBe('refuse');
    }
    expect((await backend.get(theirs, headers)).code).toBe(403);
    expect(namespaces(await backend.get('/fleet', headers))).toEqual([
      'team-payments',
    ]);
    expect(namespaces(await backend.get('/resources', headers))).toEqual([
      'team-payments',
    ]);
    expect(
      (await backend.get('/form', headers)).targets[0].grants,
    ).toMatchObject([{ owner: 'group:default/payments' }]);
  });

  it('gives each team its own Secret for one name, and leaves an older file its default', async () => {
    const payments = { name: 'leftover', namespace: 'team-payments' };
    const platform = spec => [
      { name: 'leftover', owner: 'platform', spec },
      as.service('platform-ci'),
    ];
    const { spec } = (await backend.plan(payments)).manifest;
    expect([spec, (await backend.plan(...platform())).manifest.spec]).toEqual([
      {
        kubeconfigSecretRef: {
          name: 'team-payments.payments.leftover.kubeconfig',
        },
      },
      {
        kubeconfigSecretRef: {
          name: 'team-platform.platform.leftover.kubeconfig',
        },
      },
    ]);
    for (const taken of [spec, { kubeconfigSecretRef: { name: 'leftover' } }]) {
      expect(errors((await backend.request(...platform(taken))).error)).toEqual(
        ['not-allowed at spec.kubeconfigSecretRef'],
      );
    }
    const rerun = await backend.request({
      name: 'fraud-scoring',
      namespace: 'team-payments',
      description: 'Still being built, so its kubeconfig is not there yet',
      spec: {
        platform: { network: { ciliumLb: true }, security: { kyverno: true } },
      },
    });
    expect(rerun.result).toBe('unchanged');
  });

  it('gives a stranger nothing, and the catalog everything', async () => {
    expect((await backend.get('/fleet', as.user('stranger'))).items).toEqual(
      [],
    );
    expect((await backend.get('/form', as.user('stranger'))).targets).toEqual([
      expect.not.objectContaining({ related: expect.anything() }),
    ]);
    expect(
      namespaces(await backend.get('/fleet', as.service('plugin:catalog'))),
    ).toEqual(['default', 'team-payments', 'team-platform']);
  });

  it('believes a passed-on subject from the scaffolder alone', async () => {
    const claim = { 'cluster-registration-service-subject': 'platform-ci' };
    expect(
      (
        await backend.get(theirs, {
          ...as.service('plugin:scaffolder'),
          ...claim,
        })
      ).code,
    ).toBe(200);
    expect((await backend.get(theirs, { ...as.ci, ...claim })).code).toBe(403);
    expect(
      (await backend.get(theirs, { ...as.user('payments'), ...claim })).code,
    ).toBe(403);
    expect(
      (await backend.get(theirs, as.service('plugin:scaffolder'))).code,
    ).toBe(403);
  });

  it('obeys a permission policy on top, with its is-owner rule', async () => {
    const policy = mockServices.permissions.mock({
      authorizeConditional: async (queries, { credentials: { principal } }) =>
        queries.map(({ permission }) => {
          if (
            principal.type === 'service' ||
            principal.userEntityRef === 'user:default/auditors'
          )
            return { result: 'ALLOW' };
          if (permission.name === clusterRegistrationPermissions.create.name)
            return { result: 'DENY' };
          const claims = [principal.userEntityRef.replace('user:', 'group:')];
          return createClusterRegistrationConditionalDecision(
            permission,
            clusterRegistrationConditions.isOwner({ claims }),
          );
        }),
    });
    await withBackend(
      {
        permissions: policy.factory,
        target: { readers: ['payments', 'auditors'] },
      },
      async strict => {
        expect(
          (
            await strict.request(
              { name: 'denied', namespace: 'team-payments' },
              as.user('payments'),
            )
          ).code,
        ).toBe(403);
        expect(
          namespaces(await strict.get('/resources', as.user('payments'))),
        ).toEqual(['team-payments']);
        expect((await strict.get(theirs, as.user('payments'))).code).toBe(403);
        expect((await strict.get(theirs, as.user('auditors'))).code).toBe(200);
      },
    );
  });

  it('audits a request, whether it is carried out or refused', async () => {
    backend.auditor.createEvent.mockClear();
    const { pullRequests } = await backend.request({
      name: 'audited',
      namespace: 'team-payments',
    });
    await backend.request({ name: 'audited', owner: 'platform' });
    const { calls, results } = backend.auditor.createEvent.mock;
    expect(calls[0][0]).toMatchObject({
      eventId: 'resource-create',
      meta: { requester: 'service:ci', name: 'audited' },
    });
    expect((await results[0].value).success).toHaveBeenCalledWith({
      meta: expect.objectContaining({
        result: 'created',
        pullRequests: [pullRequests[0].url],
      }),
    });
    expect((await results[1].value).fail).toHaveBeenCalledWith({
      error: expect.objectContaining({ name: 'NotAllowedError' }),
    });
  });
});

it.each([
  [{ name: 5 }, 'name: Invalid input: expected string'],
  [{ name: 'a', sepc: {} }, 'Unrecognized key: "sepc"'],
  [
    { name: 'a', target: 'flet' },
    'target: There is no target "flet". Did you mean "fleet"?',
  ],
  [{ name: 'a', profile: 'x' }, 'profile: There is no profile "x".'],
])('answers the malformed request %j with a 400', async (request, message) => {
  expect(await backend.request(request)).toMatchObject({
    code: 400,
    message: expect.stringContaining(message),
  });
});

describe('the OpenAPI description', () => {
  it('has every route, and no other', () => {
    const described = Object.entries(description.paths).flatMap(
      ([path, item]) => Object.keys(item).map(method => `${method} ${path}`),
    );
    expect(backend.routes().sort()).toEqual(described.sort());
  });

  it('is served with whole paths', async () => {
    const { paths } = await backend.get('/openapi.json');
    expect(paths['/api/cluster-registration/requests']).toEqual(
      description.paths['/requests'],
    );
  });

  it('is what this traffic is checked against', async () => {
    await backend.get('/pools?colour=red');
    expect(departures.splice(0)).toEqual([
      "GET /pools?colour=red: the query's colour is not as described",
    ]);
  });
});

describe('metrics', () => {
  it('count and time requests by flow and result, and the Git calls behind them', async () => {
    await metrics.collect();
    const request = { name: 'measured', namespace: 'team-payments' };
    await backend.request(request);
    await backend.request(request);
    await backend.request({ ...request, owner: 'platform' });
    await backend.post('/changes', { resources: ['fleet/x/y/z'] });
    const points = await metrics.collect();

    const requests = points['request.duration'];
    expect(
      requests.map(({ flow, result, value }) => [flow, result, value.count]),
    ).toEqual([
      ['create', 'created', 1],
      ['create', 'unchanged', 1],
      ['create', 'refused', 1],
      ['change', 'refused', 1],
    ]);
    expect(requests[0].value.sum).toBeGreaterThan(0);
    expect(requests[2]['error.type']).toBe('NotAllowedError');
    const calls = points['git.call.duration'];
    expect(calls).toContainEqual({
      'server.address': '127.0.0.1',
      target: 'fleet',
      'http.request.method': 'POST',
      'git.operation': 'pulls',
      'git.outcome': 'success',
      value: expect.objectContaining({ count: 1 }),
    });
    expect(JSON.stringify(points)).not.toMatch(/measured|payments/);
  });
});

// Last, as it takes the API server down.
it('refuses or proceeds while the cluster is unreachable, as configured, and forgets nothing', async () => {
  await withBackend(
    { target: { whenUnreachable: 'proceed' } },
    async lenient => {
      await sandbox.kubernetes.servers.apiServer.stop();
      const request = { name: 'in-the-dark', namespace: 'team-payments' };
      expect(await backend.request(request)).toMatchObject({
        code: 503,
        message: expect.stringContaining(
          'No answer came from the management cluster',
        ),
      });

      const { body } = await pullAt(
        (await lenient.request(request)).pullRequests[0].url,
      );
      expect(body).toMatch(/Not checked: whether .*the Namespace exists/);
      expect(body).toMatch(
        /Not checked: whether the API server accepts it in a dry run/,
      );
      expect(body).not.toMatch(/✅.*(?:Namespace|dry run)/);

      const view = await waitFor('the outage to be noticed', async () => {
        const each = await lenient.get(
          '/resources/fleet/cluster-registration/team-payments/checkout-prod',
        );
        return each.unreachable.length > 0 && each;
      });
      expect(view).toMatchObject({
        unreachable: ['kubernetes'],
        summary: { phase: 'Ready' },
      });
    },
  );

  // Git has been read since the cluster was last heard from.
  const startedAt = Date.now();
  await backend.get(
    '/changes/fleet/cluster-registration/team-payments/checkout-prod',
  );
  const [git, kubernetes] = (await metrics.collect())['index.age'];
  expect([git, kubernetes]).toMatchObject([
    { target: 'fleet', source: 'git' },
    { target: 'fleet', source: 'kubernetes' },
  ]);
  expect(git.value).toBeLessThanOrEqual((Date.now() - startedAt) / 1000);
  expect(kubernetes.value).toBeGreaterThan(git.value);
});
