import { createBackendModule } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { rbacFor } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  gitHostsExtensionPoint,
  profilesExtensionPoint,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import {
  installApis,
  borrowSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { merge } from 'lodash';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { as, startBackend } from '../../__testUtils__/startBackend';
import { thingCrd } from '../../__testUtils__/thingCrd';
import { hostFor } from '../../git/__testUtils__/hostFor';

jest.setTimeout(240_000);

const SECRET = 'correct-horse';
const folder = mkdtempSync(join(tmpdir(), 'profiles-'));
const live = id => ({ id, schema: { crd: `${id}s.example.org` } });
const profiles = [
  { ...live('typo'), feilds: {} },
  { id: 'lost', schema: { file: join(folder, 'lost.yaml') } },
  'not a profile',
  { id: 'rancher-cluster', groups: 'platform' },
  { ...live('tank'), fields: { 'spec.password': { secret: 'Use a Secret.' } } },
  { id: 'twin', schema: { crd: 'tanks.example.org' } },
  {
    ...live('pump'),
    references: [
      {
        title: 'Tank',
        profile: 'tank',
        fill: { 'spec.tank': 'metadata.name', 'spec.inlet': 'spec.outlet' },
      },
      {
        title: 'Well',
        profile: 'well',
        optional: true,
        fill: { 'spec.well': 'metadata.name' },
      },
      {
        title: 'Shared well',
        profile: 'well',
        optional: true,
        shared: true,
        fill: { 'spec.spare': 'metadata.name' },
      },
    ],
  },
  live('well'),
  { ...live('late'), lead: ['spec.size'] },
  { id: 'absent', schema: { file: join(folder, 'absent.json') } },
  {
    id: 'bucket',
    schema: { crd: 'buckets.storage.example.org' },
    code: 'example/bucket',
  },
  { ...live('kettle'), code: 'example/bukcet' },
  {
    id: 'valve',
    presets: [{ id: 'shut', title: 'Shut', spec: { flow: 'no' } }],
  },
];

const EXAMPLES = join(__dirname, '../../../../../examples');
const FORGE = 'https://forge.invalid/fleet';
const valveCrd = thingCrd('Valve', ['flow']);
const valve = {
  id: 'valve',
  noun: 'valve',
  type: {
    group: 'example.org',
    version: 'v1',
    kind: 'Valve',
    plural: 'valves',
    namespaced: true,
  },
  schema: valveCrd.spec.versions[0].schema.openAPIV3Schema,
  check: ({ spec }) =>
    spec.flow === 'no'
      ? [
          {
            severity: 'error',
            code: 'shut',
            path: 'spec.flow',
            message: 'It is shut.',
          },
        ]
      : [],
};

/** Adds a whole profile, and a host that no integration knows, behind which is the sandbox's Gitea. */
const forgeModule = ({
  GITEA_HOST: host,
  GITEA_URL: baseUrl,
  GITEA_TOKEN: password,
  GITEA_REPO,
}) =>
  createBackendModule({
    pluginId: 'cluster-registration',
    moduleId: 'forge',
    register: env =>
      env.registerInit({
        deps: { kinds: profilesExtensionPoint, hosts: gitHostsExtensionPoint },
        async init({ kinds, hosts }) {
          kinds.addProfile(valve);
          hosts.addProvider({
            id: 'forge',
            createHost: ({ repository }) =>
              repository === FORGE
                ? hostFor(`${baseUrl}/${GITEA_REPO}`, {
                    gitea: [{ host, baseUrl, password }],
                  })
                : undefined,
          });
        },
      }),
  });

const thing = (kind, name, namespace, spec = {}, metadata = {}) => ({
  apiVersion: 'example.org/v1',
  kind,
  metadata: { name, namespace, ...metadata },
  spec,
});

const logger = mockServices.rootLogger.mock();
logger.child.mockReturnValue(logger);
const logged = () => logger.error.mock.calls.map(([line]) => line).join('\n');

let sandbox;
let backend;
const problemOf = async wanted =>
  (await backend.get('/profiles')).items.find(({ id }) => id === wanted)
    .problem;
const plan = (profile, spec, namespace = 'team-payments') =>
  backend.plan({ name: 'new', namespace, profile, spec });
const errorsOf = ({ findings }) =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map(({ code, path }) => `${code} ${path}`);

beforeAll(async () => {
  writeFileSync(
    join(folder, 'absent.json'),
    JSON.stringify(thingCrd('Absent', [])),
  );
  sandbox = await borrowSandbox({
    seed: false,
    manifests: [
      parse(readFileSync(join(EXAMPLES, 'bucket/crd.yaml'), 'utf8')),
      ...rbacFor(
        profiles.find(({ id }) => id === 'bucket'),
        { type: { group: 'storage.example.org', plural: 'buckets' } },
      ),
      valveCrd,
      thingCrd('Tank', ['outlet', 'password']),
      thingCrd('Pump', ['tank', 'inlet', 'well', 'spare']),
      merge(thingCrd('Well', []), { spec: { scope: 'Cluster' } }),
      ...['payments', 'platform'].map(owner =>
        thing(
          'Well',
          owner,
          undefined,
          {},
          { annotations: { 'backstage.io/owner': owner } },
        ),
      ),
      ...['tank', 'pump', 'well', 'late', 'absent', 'valve'].flatMap(id =>
        rbacFor(live(id), { type: { group: 'example.org', plural: `${id}s` } }),
      ),
      thing('Tank', 'ours', 'team-payments', { outlet: 'a', password: SECRET }),
      thing('Tank', 'theirs', 'team-platform', { outlet: 'b' }),
      thing(
        'Tank',
        'composite',
        'team-platform',
        {},
        { labels: { 'crossplane.io/claim-name': 'claim' } },
      ),
    ],
  });
  backend = await startBackend(sandbox, {
    config: { clusterRegistration: { profiles } },
    logger: logger.factory,
    target: { repository: FORGE },
    features: [
      mockServices.events.factory(),
      mockServices.scheduler.factory(),
      require(join(EXAMPLES, 'module/backend')).default,
      forgeModule(sandbox.environment),
    ],
  });
  await waitFor('the tanks', async () => {
    const { items } = await backend.get('/references?profile=pump');
    return (
      items?.every(each => each.complete) && (await plan('pump', {})).findings
    );
  });
});
afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
  rmSync(folder, { recursive: true });
});

it('names each bad profile, and serves the others', async () => {
  expect(logged()).toMatch(/'typo' is not served. feilds: .*"fields"/);
  expect(logged()).toMatch(/'lost' is not served. .*lost\.yaml/);
  expect(logged()).toMatch(/profiles\[2\]' is not served/);
  expect(await problemOf('twin')).toMatch(/"tank" serves this kind/);
  expect(await backend.get('/form?profile=typo')).toMatchObject({
    code: 503,
    message: expect.stringContaining('Did you mean "fields"'),
  });
  expect(errorsOf(await plan('tank', { outlet: 'c' }))).toEqual([]);
});

it('closes a built-in profile whose settings are wrong', async () => {
  expect(logged()).toMatch(/'rancher-cluster' takes no requests. groups/);
  expect(errorsOf(await plan('rancher-cluster', {}))).toContainEqual(
    expect.stringMatching(/^not-allowed metadata/),
  );
});

it('waits for a CRD, follows it, and outlasts a release that it does not fit', async () => {
  const fields = async () => {
    const { profile } = await backend.get('/form?profile=late');
    return String(
      Object.keys(profile?.schema.properties.spec.properties ?? {}),
    );
  };
  const install = (...names) =>
    installApis(sandbox.kubernetes.client, [thingCrd('Late', names)]);
  await waitFor('the reason', async () =>
    /is not installed/.test(await problemOf('late')),
  );
  await install('size');
  await waitFor('the profile', async () => (await fields()) === 'size');
  await install('colour', 'size');
  await waitFor('the field', async () => (await fields()) === 'colour,size');
  await install('colour');
  await waitFor('the problem', () => problemOf('late'));
  expect(logged()).toMatch(/'late' is served as it last was. lead\[0\]/);
  expect(await fields()).toBe('colour,size');
});

it('refuses a kind that the cluster lacks', async () => {
  expect(errorsOf(await plan('absent', {}))).toEqual(['not-installed ']);
});

it('offers only what the caller may read, from the same namespace', async () => {
  const offered = async (namespace, headers?) => {
    const path = `/references?profile=pump&namespace=${namespace}`;
    return (await backend.get(path, headers)).items[0].candidates;
  };
  expect(await offered('team-payments')).toEqual([
    {
      name: 'ours',
      ready: expect.any(Boolean),
      values: { 'spec.tank': 'ours', 'spec.inlet': 'a' },
    },
  ]);
  expect(await offered('team-platform')).toEqual([]);
  expect(await offered('', as.user('nobody'))).toEqual([]);
});

it.each([
  [{ tank: 'ours', inlet: 'a' }, []],
  [{ tank: 'ours', inlet: 'b' }, ['missing-reference spec.inlet']],
  [{ tank: 'theirs', inlet: 'b' }, ['missing-reference spec.tank']],
  [{}, ['missing-reference spec.tank']],
  [{ tank: 'ours', inlet: 'a', well: 'payments', spare: 'platform' }, []],
  [
    { tank: 'ours', inlet: 'a', well: 'platform' },
    ['missing-reference spec.well'],
  ],
])('checks the reference %j', async (spec, errors) => {
  expect(errorsOf(await plan('pump', spec))).toEqual(errors);
});

it('says nothing of another team’s namespace', async () => {
  const spec = { tank: 'theirs', inlet: 'guess' };
  expect(errorsOf(await plan('pump', spec, 'team-platform'))).toEqual([
    'not-allowed metadata.namespace',
  ]);
});

it('lists no composite of a claim', async () => {
  const { items } = await backend.get(
    '/resources?profile=tank',
    as.user('platform'),
  );
  expect(items.map(({ ref }) => ref.name)).toEqual(['theirs']);
});

it('refuses a secret, and repeats none', async () => {
  const refusal = await backend.request({
    name: 'leak',
    namespace: 'team-payments',
    profile: 'tank',
    spec: { password: SECRET },
  });
  expect(refusal).toMatchObject({
    code: 400,
    message: expect.stringContaining('Use a Secret.'),
  });
  const applied = await backend.get('/resources/fleet/tank/team-payments/ours');
  expect(JSON.stringify(applied.details)).toContain('(not shown)');
  const audited = backend.auditor.createEvent.mock.calls.map(([e]) => e.meta);
  const logs = ['info', 'warn', 'error'].map(level => logger[level].mock.calls);
  expect(JSON.stringify([refusal, applied, audited, logs])).not.toContain(
    SECRET,
  );
});

describe('modules', () => {
  const ask = (profile, spec, more) =>
    backend.request({
      name: 'new',
      namespace: 'team-payments',
      profile,
      spec,
      ...more,
    });

  it('refuses by the example’s check, and gives the card its diagnosis', async () => {
    const spec = { region: 'eu-1', sizeGiB: 500, public: true };
    await waitFor('the profile', async () => !(await problemOf('bucket')));
    expect(await ask('bucket', spec)).toMatchObject({
      code: 400,
      message: expect.stringContaining('at most 100 GiB'),
    });
    const asAgent = await backend.post(
      '/.backstage/actions/v1/actions/cluster-registration:request/invoke',
      {
        name: 'new',
        owner: 'payments',
        namespace: 'team-payments',
        profile: 'bucket',
        spec,
      },
    );
    expect(asAgent.message).toContain('at most 100 GiB');

    const bucket = {
      ...thing('Bucket', 'full', 'team-payments', spec),
      apiVersion: 'storage.example.org/v1',
    };
    await sandbox.kubernetes.client.apply(bucket);
    await sandbox.kubernetes.client.patchStatus(bucket, {
      conditions: [{ type: 'Ready', status: 'False', reason: 'QuotaExceeded' }],
    });
    const { summary, statusRules } = await waitFor('the status', async () => {
      const read = await backend.get(
        '/resources/fleet/bucket/team-payments/full',
      );
      return read.live?.status && read;
    });
    expect(summary.diagnosis.summary).toBe(
      'The storage quota of eu-1 is used up.',
    );
    expect(statusRules.diagnoses).toMatchObject([{ id: 'quota-exceeded' }]);
  });

  it('does not serve a profile whose code nobody added', async () => {
    expect(await problemOf('kettle')).toMatch(
      /no module has added it. Did you mean "example\/bucket"/,
    );
  });

  it('serves a whole profile with its configuration, on a module’s Git host', async () => {
    const { items } = await backend.get('/profiles');
    expect(items.filter(({ id }) => id === 'valve')).toEqual([
      { id: 'valve', noun: 'valve', type: valve.type, secrets: {} },
    ]);
    expect((await ask('valve', {}, { preset: 'shut' })).message).toContain(
      'It is shut.',
    );

    const { pullRequests } = await ask('valve', { flow: 'yes' });
    const { gitea, state } = sandbox;
    const [{ number }] = await gitea.client.listPullRequests(
      state.gitea.repo,
      'open',
    );
    expect(pullRequests[0].url).toMatch(new RegExp(`/pulls/${number}$`));
  });
});
