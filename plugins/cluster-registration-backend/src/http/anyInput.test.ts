import { borrowSandbox } from '@cluster-registration/sandbox';
import fc from 'fast-check';
import { range, remove } from 'lodash';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { anyRequests } from '../__testUtils__/openapi/anyRequest';
import { departures } from '../__testUtils__/openapi/watchTraffic';
import { as, startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(240_000);

const SEED = Number(process.env.SEED ?? 20270102);
const EFFORT = Number(process.env.EFFORT ?? 1);

const PROFILES = ['cluster-registration', 'cluster', 'rancher-cluster'];
const REFS = [
  'fleet/cluster-registration/team-payments/checkout-prod',
  'fleet/cluster/team-payments/wallet-dev',
  'fleet/rancher-cluster/team-platform/gpu-lab',
];
const specs = PROFILES.map(id => {
  const file = `../../../../packages/crossplane/${id}/examples/xr-max.yaml`;
  return parse(readFileSync(join(__dirname, file), 'utf8')).spec;
});
const metadata = { labels: { a: 'b' }, annotations: { c: 'd' } };

const operations = anyRequests(
  {
    target: ['fleet'],
    profile: PROFILES,
    namespace: ['team-payments', 'team-platform'],
    name: ['checkout-prod', 'wallet-dev', 'refunds-staging', 'nowhere'],
    owner: ['payments', 'platform'],
    resource: REFS,
    resources: REFS.map(ref => [ref]),
    names: [['billing-prod'], ['store-edge', 'nowhere']],
  },
  {
    CreateRequest: PROFILES.map((profile, index) => ({
      profile,
      name: 'fresh',
      owner: 'platform',
      spec: specs[index],
      ...metadata,
    })),
    ChangeRequest: [
      ...REFS.map((ref, index) => ({
        resources: [ref],
        patch: { spec: specs[index], metadata },
        seen: { [ref]: { 'spec.labels.env': 'prod' } },
      })),
      {
        filter: { label: ['env=prod'], search: 'a' },
        patch: { metadata },
        waveSize: 1,
      },
    ],
  },
);

let sandbox;
let backend;
beforeAll(async () => {
  sandbox = await borrowSandbox();
  backend = await (await startBackend(sandbox)).ready();
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

async function send(
  { url, method = 'post', body = undefined },
  caller = as.ci,
) {
  const response = await fetch(
    `${backend.url}/api/cluster-registration${url}`,
    {
      method,
      body,
      headers: { 'content-type': 'application/json', ...caller },
    },
  );
  const { error, ...answer } = JSON.parse((await response.text()) || '{}');
  return { status: response.status, ...answer, ...error };
}
const post = (url, body) => send({ url, body: JSON.stringify(body) });
const keys = (count, value: unknown = 'v') =>
  Object.fromEntries(range(count).map(index => [`k${index}`, value]));
const change = (patch, more = {}) =>
  post('/changes/plans', { resources: [REFS[0]], patch, ...more });
const fresh = { name: 'fresh', owner: 'payments' };

describe('input past a limit is refused with the limit', () => {
  it.each([
    [
      'patch: There are more than 5,000 values.',
      { metadata: { labels: keys(6400) } },
    ],
    [
      'patch: There are more than 300,000 characters',
      { spec: { a: 'x'.repeat(300_001) } },
    ],
    [
      'patch: The keys that lead to a value',
      { spec: { ['x'.repeat(500)]: 1 } },
    ],
    [
      'patch.spec.providerConfigRef: The text holds a broken character.',
      { spec: { providerConfigRef: '\ud800' } },
    ],
  ])('%s', async (words, patch) => {
    expect(await change(patch)).toMatchObject({
      status: 400,
      message: expect.stringContaining(words),
    });
  });

  it.each(['/requests', '/changes', '/imports', '/decommissions'])(
    'nesting, at %s',
    async url => {
      const body = `{"spec":${'['.repeat(5000)}${']'.repeat(5000)}}`;
      expect(await send({ url, body })).toMatchObject({
        status: 400,
        findings: [{ code: 'too-large', path: 'spec' }],
      });
    },
  );

  it('a large patch for many resources', async () => {
    const resources = range(2000).map(index => `${REFS[0]}-${index}`);
    const { message } = await change(
      { metadata: { labels: keys(300) } },
      { resources },
    );
    expect(message).toMatch(/more than 250 values\. .* for 2000 resources/);
  });

  it('a filter of too many terms', async () => {
    const url = `/resources?search=${'a+'.repeat(201)}`;
    expect((await send({ url, method: 'get' })).message).toBe(
      'A search takes up to 200 words.',
    );
  });

  it('a body that is not UTF-8', async () => {
    const text = JSON.stringify({ ...fresh, description: 'Zürich' });
    const body = Buffer.from(text, 'latin1');
    expect(await send({ url: '/requests', body })).toMatchObject({
      status: 400,
      message: 'The body is not UTF-8.',
    });
  });

  it('an object in a query', async () => {
    const url = '/form?profile[toString]=1';
    expect(await send({ url, method: 'get' })).toMatchObject({
      status: 400,
      message: expect.stringMatching(/^profile: .*expected string/),
    });
  });
});

it.each(['1234567890123456789', '-9007199254740993', '1e999'])(
  'refuses the number %s, which has lost digits on its way',
  async number => {
    const spec = `{"server":{"port":${number}}}`;
    const answers = await Promise.all([
      send({
        url: '/requests',
        body: `{"name":"fresh","owner":"payments","spec":${spec}}`,
      }),
      send({
        url: '/changes',
        body: `{"resources":["${REFS[0]}"],"patch":{"spec":${spec}}}`,
      }),
    ]);
    for (const { findings } of answers) {
      expect(findings).toContainEqual(
        expect.objectContaining({
          code: 'inexact-number',
          path: 'spec.server.port',
        }),
      );
    }
  },
);

it('plans a change just below the limit', async () => {
  const { items, diffs } = await change({ metadata: { labels: keys(4900) } });
  expect(items[0].outcome).toBe('changed');
  expect(diffs[0].diff.match(/^\+ +k\d+: v$/gm)).toHaveLength(4900);
});

it.each(operations)(
  'no input gives a 5xx at $operation',
  async ({ operation, requests }) => {
    const callers = fc.constantFrom(
      as.service('platform-ci'),
      as.service('platform-ci'),
      as.ci,
      as.user('stranger'),
    );
    // A write runs its plan first, and that is where the input is read.
    const runs =
      (operation.endsWith('/plans') && 150) ||
      (/doctor|openapi/.test(operation) && 4) ||
      20;
    await fc.assert(
      fc.asyncProperty(requests, callers, async (request, caller) => {
        const { status, message } = await send(request, caller);
        expect(status < 500 ? '' : `${status} ${message}`).toBe('');
      }),
      { seed: SEED, numRuns: runs * EFFORT, endOnFailure: true },
    );
    // A preview shows a wrong request's manifest as it is, which the description does not cover.
    remove(departures, each => !each.includes(': the status'));
  },
);
