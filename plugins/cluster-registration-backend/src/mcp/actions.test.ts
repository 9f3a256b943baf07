import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockServices } from '@backstage/backend-test-utils';
import mcpPlugin from '@backstage/plugin-mcp-actions-backend';
import {
  argoCdCrds,
  borrowSandbox,
  installCrds,
  waitFor,
  writtenApplications,
  writtenSet,
} from '@cluster-registration/sandbox';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import express from 'express';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACCESS, as, startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(180_000);

const PROD = 'fleet/cluster-registration/team-payments/checkout-prod';
const features = [
  mockServices.events.factory(),
  mockServices.scheduler.factory(),
  mcpPlugin,
];
const actions = { pluginSources: ['cluster-registration'] };
const relabel = {
  resources: ['checkout-prod'],
  patch: { spec: { labels: { by: 'agent' } } },
};

let denied = [];
const policy = mockServices.permissions.mock({
  authorizeConditional: async queries =>
    queries.map(({ permission }) => ({
      result: denied.includes(permission.name.split('.').pop())
        ? 'DENY'
        : 'ALLOW',
    })),
});

let sandbox;
let backend;
let payments;
const clients = [];

async function connect({ url }, headers) {
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/api/mcp-actions/v1`), {
      requestInit: { headers },
    }),
  );
  async function call(tool, input) {
    const { isError, content, structuredContent } = await client.callTool({
      name: `cluster-registration.${tool}`,
      arguments: input,
    });
    return isError ? { refusal: content[0].text } : structuredContent;
  }
  return Object.assign(call, {
    tools: async () => (await client.listTools()).tools,
  });
}

const openPulls = () =>
  sandbox.gitea.client.listPullRequests(sandbox.state.gitea.repo, 'open');

beforeAll(async () => {
  sandbox = await borrowSandbox();
  backend = await startBackend(sandbox, {
    features,
    permissions: policy.factory,
    target: {
      entities: [{ access: [{ title: 'Sign in', command: 'login {name}' }] }],
    },
    config: {
      backend: { actions },
      clusterRegistration: {
        profiles: [
          {
            id: 'cluster-registration',
            presets: [
              { id: 'small', title: 'Small', spec: { labels: { size: 's' } } },
            ],
          },
        ],
      },
    },
  });
  await backend.ready();
  payments = await connect(backend, as.user('payments'));
  await waitFor(
    'the seeded cluster',
    async () =>
      (await payments('status', { resource: PROD })).phase === 'Ready',
  );
});
afterEach(() => {
  denied = [];
});
afterAll(async () => {
  await Promise.all(clients.map(client => client.close()));
  await backend?.stop();
  await sandbox?.stop();
});

describe('a user', () => {
  it('gets the tools of docs/agents.md, with hints and self-contained schemas', async () => {
    const tools = await payments.tools();
    const page = readFileSync(
      join(__dirname, '../../../../docs/agents.md'),
      'utf8',
    );
    expect(tools.map(({ name }) => name)).toEqual(
      Array.from(
        page.matchAll(/^\| `([a-z-]+)` /gm),
        ([, name]) => `cluster-registration.${name}`,
      ),
    );
    const having = hint =>
      tools
        .filter(({ annotations }) => annotations[hint])
        .map(({ name }) => name.split('.')[1])
        .join(' ');
    expect(having('readOnlyHint')).toBe(
      'describe list status plan plan-change',
    );
    expect(having('destructiveHint')).toBe('change');
    expect(JSON.stringify(tools)).not.toContain('$ref');
  });

  it('can run every example in the descriptions of the tools that only read', async () => {
    const examples = (await payments.tools())
      .filter(({ annotations }) => annotations.readOnlyHint)
      .flatMap(({ name, description }) =>
        Array.from(description.matchAll(/^- .*?: ({.*})$/gm), ([, input]) => [
          name.split('.')[1],
          JSON.parse(input),
        ]),
      );
    expect(examples).toHaveLength(11);
    for (const [tool, input] of examples) {
      const { refusal, findings = [] } = await payments(tool, input);
      const errors = findings.filter(({ severity }) => severity === 'error');
      expect([input, refusal, errors]).toEqual([input, undefined, []]);
    }
  });

  it('requests a cluster from what describe says alone, and follows it', async () => {
    const { profiles, targets, presets, fields } = await payments('describe');
    expect(profiles[0]).toMatchObject({ kind: 'ClusterRegistration' });
    expect(fields).toContainEqual(
      expect.objectContaining({
        path: 'spec.platform.storage.openebs',
        type: 'boolean',
        default: false,
      }),
    );
    const [{ owner, namespaces }] = targets[0].grants;
    const input = {
      name: 'by-agent',
      owner,
      namespace: namespaces[0],
      preset: presets[0].id,
    };

    const before = await openPulls();
    const plan = await payments('plan', input);
    const byRoute = await backend.plan(input, as.user('payments'));
    expect(plan).toMatchObject({ action: 'create', file: byRoute.file });
    expect(plan.file.content).toContain('size: s');
    expect(await openPulls()).toHaveLength(before.length);

    const { result, resource, pullRequests } = await payments('request', input);
    expect(result).toBe('created');
    const [{ url }] = pullRequests;
    const pull = (await openPulls()).find(each => each.html_url === url);
    expect(pull.body).toContain('user:default/payments');
    expect(await payments('request', input)).toMatchObject({
      result: 'unchanged',
      pullRequests,
    });
    expect(await payments('status', { resource: 'by-agent' })).toMatchObject({
      resource,
      phase: 'Proposed',
      pullRequest: { url },
    });
  });

  it('gets the ways into a cluster', async () => {
    expect((await payments('status', { resource: PROD })).access).toEqual([
      { title: 'Sign in', type: 'command', value: 'login checkout-prod' },
    ]);
  });

  it('gets findings with hints, from a plan and from a refusal', async () => {
    const input = {
      name: 'misspelt',
      owner: 'payments',
      namespace: 'team-payments',
      spec: { platform: { cicd: { tektn: true } } },
    };
    const hint = 'Did you mean "tekton"?';
    expect(await payments('plan', input)).toMatchObject({
      action: 'refuse',
      findings: [{ path: 'spec.platform.cicd.tektn', hint }],
    });
    const { message } = await backend.request(input, as.user('payments'));
    expect(message).toContain(hint);
    expect(await payments('request', input)).toEqual({
      refusal: `InputError: ${message}`,
    });
  });

  it.each([
    ['describe', { path: 'spec.netwrk' }, 'Did you mean "network"?'],
    ['describe', { profile: 'clustr' }, 'Did you mean "cluster"?'],
    ['list', { limit: 101 }, 'less than or equal to 100'],
    ['list', { filter: { label: ['env'] } }, 'as in env=dev'],
    ['status', { resource: 'nowhere' }, 'NotFoundError: There is no "nowhere"'],
    ['status', { resource: `${PROD}-2` }, 'NotFoundError'],
    ['status', { resource: 'a/b' }, 'is not of the form'],
    ['change', { ...relabel, fliter: {} }, 'fliter'],
    ['change', { resources: [PROD] }, 'give a patch or an owner'],
    ['change', { patch: relabel.patch }, 'Give either resources or a filter'],
  ])('is told what is wrong with %s %j', async (tool, input, words) => {
    expect((await payments(tool, input)).refusal).toContain(words);
  });

  it('pages through the same list that the route gives', async () => {
    const { items } = await backend.get('/resources', as.user('payments'));
    expect(items.length).toBeGreaterThan(1);
    const names = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await payments('list', { limit: 1, offset });
      names.push(...page.items.map(item => item.resource.split('/')[3]));
      offset = page.nextOffset;
    }
    expect(names).toEqual(items.map(({ ref }) => ref.name));
  });

  it('previews a change and makes it, with the audit event of the route', async () => {
    const plan = await payments('plan-change', relabel);
    expect(plan).toMatchObject({
      refused: false,
      counts: { changed: 1 },
      items: [{ changes: [{ path: 'spec.labels.by', to: 'agent' }] }],
      diffs: [{ diff: expect.stringMatching(/^\+.*by: agent/m) }],
    });

    const { previewDigest } = plan;
    const other = { spec: { labels: { by: 'another' } } };
    expect(
      (await payments('change', { ...relabel, patch: other, previewDigest }))
        .refusal,
    ).toContain('has changed since the preview');

    backend.auditor.createEvent.mockClear();
    const { result, pullRequests } = await payments('change', {
      ...relabel,
      previewDigest,
    });
    expect(result).toBe('created');
    const again = await backend.post(
      '/changes',
      { ...relabel, resources: [PROD], previewDigest },
      as.user('payments'),
    );
    expect(again).toMatchObject({ result: 'unchanged', pullRequests });
    const events = backend.auditor.createEvent.mock.calls
      .map(([event]) => event)
      .filter(({ eventId }) => eventId === 'resource-change');
    expect(events[0].meta).toEqual(events[1].meta);
    expect(events.map(({ request }) => request.originalUrl)).toEqual([
      expect.stringMatching(/change\/invoke$/),
      '/api/cluster-registration/changes',
    ]);
  });
});

describe('who may not', () => {
  const input = { name: 'nope', owner: 'payments', namespace: 'team-payments' };

  it('a user of another team sees and changes nothing of this one', async () => {
    const platform = await connect(backend, as.user('platform'));
    expect(JSON.stringify(await platform('list'))).not.toContain('payments');
    expect(JSON.stringify((await platform('describe')).targets)).not.toContain(
      'payments',
    );
    for (const [tool, asked, words] of [
      ['status', { resource: PROD }, 'NotAllowedError'],
      ['status', { resource: 'checkout-prod' }, 'NotFoundError'],
      ['request', input, 'NotAllowedError'],
      ['change', { ...relabel, resources: [PROD] }, 'that you may see'],
    ]) {
      expect((await platform(tool, asked)).refusal).toContain(words);
    }
  });

  it('the permission policy has its say', async () => {
    denied = ['create', 'change'];
    const change = { ...relabel, patch: { spec: { labels: { a: 'b' } } } };
    expect((await payments('describe')).targets[0].grants).toEqual([]);
    expect((await payments('request', input)).refusal).toMatch(/^NotAllowed/);
    expect((await payments('change', change)).refusal).toMatch(/^NotAllowed/);
    expect((await payments('list')).total).toBeGreaterThan(0);
    denied = ['read'];
    expect(await payments('list')).toMatchObject({ items: [], total: 0 });
    expect((await payments('status', { resource: PROD })).refusal).toMatch(
      /^NotAllowed/,
    );
  });
});

// With Backstage's real auth service, as its mock passes a subject on where the real one does not.
describe('a service token', () => {
  const bearer = token => ({ authorization: `Bearer ${token}` });
  const entry = (token, ...plugins) => ({
    type: 'static',
    options: { token, subject: 'ci' },
    ...(plugins.length && {
      accessRestrictions: plugins.map(plugin => ({ plugin })),
    }),
  });
  const externalAccess = [
    entry(as.ci.authorization.replace('Bearer ', '')),
    entry('both-plugins', 'mcp-actions', 'cluster-registration'),
    entry('only-the-server', 'mcp-actions'),
  ];

  async function withRealAuth(target, work) {
    const other = await startBackend(sandbox, {
      features,
      target,
      auth: [],
      config: { backend: { actions, auth: { externalAccess } } },
    });
    try {
      await work(await other.ready());
    } finally {
      await other.stop();
    }
  }

  it('is refused through the MCP server, which drops its subject, and keeps it at the registry', async () => {
    await withRealAuth({}, async real => {
      const ci = await connect(real, as.ci);
      expect((await ci('list')).refusal).toMatch(
        /^NotAllowedError: .* as plugin:mcp-actions, without its subject/,
      );
      const { output } = await real.post(
        '/.backstage/actions/v1/actions/cluster-registration:status/invoke',
        { resource: 'checkout-prod' },
        as.ci,
      );
      expect(output.resource).toBe(PROD);
      expect((await real.get('/resources', {})).code).toBe(401);
    });
  });

  it('acts in the lane that names the MCP server, and not in its own', async () => {
    const lane = { ...ACCESS[1], services: ['plugin:mcp-actions'] };
    await withRealAuth({ access: [ACCESS[0], lane] }, async real => {
      const ci = await connect(real, bearer('both-plugins'));
      const name = 'by-service';
      expect(await ci('request', { name, owner: 'platform' })).toMatchObject({
        result: 'created',
      });
      expect((await ci('status', { resource: PROD })).refusal).toMatch(
        /^NotAllowedError: service:plugin:mcp-actions may not/,
      );
      const confined = await connect(real, bearer('only-the-server'));
      expect(await confined.tools()).toEqual([]);
    });
  });
});

it('takes a large body beside a registry that parses every body, as Backstage 1.49’s does', async () => {
  const registry = createServiceFactory({
    service: actionsRegistryServiceRef,
    deps: { httpRouter: coreServices.httpRouter },
    factory({ httpRouter }) {
      httpRouter.use(express.json());
      return { register() {} };
    },
  });
  const old = await startBackend(sandbox, {
    features: [features[0], features[1], registry],
  });
  try {
    const planOf = async length =>
      (await old.plan({ name: 'big', description: 'a'.repeat(length) })).code;
    expect(await planOf(200_000)).toBe(200);
    expect(await planOf(2_000_000)).toBe(413);
  } finally {
    await old.stop();
  }
});

it('says which components are broken, and never "none" where that is not known', async () => {
  const broken = { filter: { component: ['kyverno'], health: ['broken'] } };
  expect(await payments('list', broken)).toMatchObject({
    matching: 0,
    complete: false,
  });
  expect((await payments('status', { resource: PROD })).argoCdUnread).toMatch(
    /no Argo CD/,
  );

  const { client } = sandbox.kubernetes;
  const id = 'security.kyverno';
  await installCrds(client, argoCdCrds());
  for (const manifest of [
    writtenSet(id, 'direct'),
    ...writtenApplications('checkout-prod', id, 'failed', {
      env: 'prod',
    }),
  ]) {
    await client.apply(manifest);
  }
  const { items } = await waitFor('the failure', async () => {
    const page = await payments('list', { filter: { health: ['Failed'] } });
    return page.matching && page;
  });
  const argoCd = {
    components: expect.arrayContaining([
      { id, state: 'Failed', message: expect.any(String) },
    ]),
  };
  expect(items).toMatchObject([{ resource: PROD, argoCd }]);
  expect(await payments('status', { resource: PROD })).toMatchObject({
    argoCd,
  });
});
