import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import {
  EDGE,
  PULL,
  TOKEN,
  failure,
  refusedTask,
  state,
  useFakePortal,
} from '../__testUtils__/fakePortal';
import { registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const portal = useFakePortal();
const output = { result: 'created', pullRequestUrl: PULL, resourceRef: EDGE };
const completion = body => [{ id: 2, type: 'completion', body }];
let file;

const request = (...args) => clusterreg(['request', file, ...args], portal);
const requestJson = (...args) =>
  clusterregJson(['request', file, ...args], portal);

beforeEach(() => {
  file = folder.write('edge.yaml', registration());
  portal.tasks({ id: '1' });
  portal.events(completion({ output: { ...output, links: [] } }));
});

it('runs the template with the manifest’s values, and follows its events', async () => {
  portal.events([{ id: 1, type: 'log', body: {} }], completion({ output }));
  expect(await request('--target', 'lab')).toEqual({
    code: 0,
    stdout: `Opened ${PULL}\n`,
    stderr: '',
  });
  expect(portal.calls[0].body).toEqual({
    templateRef: 'template:default/register-cluster',
    values: {
      name: 'edge',
      namespace: 'team-a',
      owner: 'group:default/a',
      annotations: {},
      spec: { network: { key: '10.31.103' } },
      profile: 'cluster-registration',
      target: 'lab',
    },
  });
  expect(portal.calls[2].url).toMatch(/\?after=1$/);
});

it('adds labels and annotations, and leaves out what tools noted', async () => {
  const labels = '  labels: { a: b, crossplane.io/composite: edge }\n';
  folder.write(
    'edge.yaml',
    registration().replace('  annotations:', `${labels}$&`),
  );
  await request('--label', 'tier=gold', '--annotation', 'note=a=b');
  expect(portal.calls[0].body.values.labels).toEqual({ a: 'b', tier: 'gold' });
  expect(portal.calls[0].body.values.annotations).toEqual({ note: 'a=b' });
  expect(await request('--label', 'tier')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('key=value'),
  });
});

it('prints only the action’s output with --json', async () => {
  expect(await requestJson()).toEqual({ code: 0, ...output });
});

it('needs an owner, from the file or from --owner', async () => {
  folder.write(
    'edge.yaml',
    registration().replace(/ {2}annotations:\n.*\n/, ''),
  );
  expect(await request()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('pass --owner'),
  });
  expect(portal.calls).toEqual([]);
  await request('--owner', 'b');
  expect(portal.calls[0].body.values.owner).toBe('b');
});

it.each([
  ['a wrong name', registration('Edge'), ':4: error: metadata.name'],
  [
    'an unknown field',
    registration('edge', '  lables: {}'),
    ':11: error: spec.lables',
  ],
  [
    'a misread key',
    registration('edge', '  labels: { on: call }'),
    'reads the key on as true',
  ],
  [
    'two manifests',
    `${registration('a')}---\n${registration('b')}`,
    'holds 2 manifests',
  ],
  ['Y11: another kind', 'apiVersion: v1\nkind: Secret', 'no manifest to check'],
])('sends nothing for %s', async (_, content, message) => {
  folder.write('edge.yaml', content);
  expect(await request()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(portal.calls).toEqual([]);
});

it('gives the portal’s refusal its code, and its line in the file', async () => {
  const severity = 'error';
  const taken = {
    severity,
    code: 'name-taken',
    path: 'metadata.name',
    message: 'It is taken.',
    hint: 'Choose another.',
  };
  const preset = {
    severity,
    code: 'unknown-preset',
    path: 'preset',
    message: 'There is none.',
  };
  const events = refusedTask('ConflictError', [taken, preset]);
  // The line with the findings is stored late, behind the last one that was read.
  portal.events([{ id: 1, type: 'log', body: {} }], events.slice(1), events);
  const { code, findings } = await requestJson();
  expect([code, findings]).toEqual([1, [{ ...taken, file, line: 4 }, preset]]);
});

it('passes on a refusal that has no findings', async () => {
  const message = 'preset: There is none.';
  portal.events(completion({ error: { name: 'InputError', message } }));
  expect(await requestJson()).toMatchObject({
    code: 1,
    findings: [{ code: 'refused', path: '', message }],
  });
});

it.each([
  [
    'fails',
    1,
    completion({ error: { name: 'Error', message: `Bad ${TOKEN}` } }),
    'Bad ***',
  ],
  [
    'meets an outage',
    3,
    completion({
      error: { name: 'ServiceUnavailableError', message: 'Git is down.' },
    }),
    'Git is down.',
  ],
  [
    'is cancelled',
    1,
    [{ id: 1, type: 'cancelled', body: {} }],
    'was cancelled',
  ],
  ['has no output', 1, completion({ output: {} }), 'does not pass on'],
  ['outlasts the wait', 3, [], 'may still open its pull request'],
])('A5: a task that %s exits with %d', async (_, code, events, message) => {
  portal.events(events);
  const result = await requestJson('--timeout', events.length ? '60' : '1');
  expect(result).toMatchObject({
    code,
    error: { exitCode: code, message: expect.stringContaining(message) },
  });
  expect(JSON.stringify(result)).not.toContain(TOKEN);
});

it.each([
  ['stands still', 'processing', 'aaaa', 3, 'no other has taken it over'],
  ['is slow, or was recovered', 'processing', 'aabb', 0, ''],
  ['waits in the queue', 'open', 'aaaa', 0, ''],
])('a silent task that %s', async (_, status, beats, code, message) => {
  const clock = jest.spyOn(Date, 'now');
  const halfAMinute = response => {
    clock.mockReturnValue(Date.now() + 30_000);
    response.end('[]');
  };
  portal.events(...Array(4).fill(halfAMinute), completion({ output }));
  portal.task(...[...beats].map(beat => ({ status, lastHeartbeatAt: beat })));
  expect(await request().finally(() => clock.mockRestore())).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
});

it.each([
  [
    'a gateway’s error',
    3,
    response => response.writeHead(502).end('<html>'),
    'answered 502',
  ],
  ['a web page', 1, response => response.end('<html>'), 'Check BACKSTAGE_URL'],
  ['another API', 1, { hello: 'world' }, 'Check BACKSTAGE_URL'],
  [
    'a redirect',
    1,
    response => response.writeHead(302, { location: '/login?a' }).end(),
    'redirects to /login.',
  ],
  [
    'a missing template',
    1,
    failure(404, 'Template not found'),
    'Template not found',
  ],
  ['silence', 3, () => {}, 'did not answer in time'],
])('explains %s', async (what, code, answer, message) => {
  portal.tasks(answer);
  expect(
    await request('--timeout', what === 'silence' ? '0.2' : '60'),
  ).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

it('exits with 3 when nothing listens', async () => {
  await portal.stop();
  expect(await request()).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/^Cannot reach .*ECONNREFUSED/),
  });
});

it.each([
  [{ BACKSTAGE_URL: '' }, 2, 'Set BACKSTAGE_URL'],
  [{ BACKSTAGE_TOKEN: '' }, 2, 'Set BACKSTAGE_TOKEN'],
  [{ BACKSTAGE_URL: 'http://me:secret@127.0.0.1' }, 2, 'must be an address'],
  [{ BACKSTAGE_TOKEN: 'Bearer secret' }, 2, 'holds a space'],
  [{ BACKSTAGE_TOKEN: 'wrong-secret' }, 1, 'does not accept BACKSTAGE_TOKEN'],
])('refuses %j', async (env, code, message) => {
  const result = await clusterreg(['request', file], {
    env: { ...portal.env, ...env },
  });
  expect(result).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
  expect(result.stderr).not.toContain('secret');
});

describe('with --wait', () => {
  it('ends with the facts', async () => {
    portal.edge(state('Proposed'), state('Ready'));
    expect(await request('--wait')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('edge: Ready.\nIP address: 10.31.103.7'),
      stderr: 'Proposed.\n',
    });
  });

  it('takes an earlier version’s Ready for nothing while the pull request is open', async () => {
    portal.edge(
      state('Ready', {}, { pullRequest: { url: PULL } }),
      state('Ready', {}, { file: undefined }),
      state('Ready'),
    );
    const { code, stderr } = await request('--wait');
    expect(code).toBe(0);
    expect(stderr).toMatch(/not merged yet.*\n.*not in Git/);
  });

  it('keeps the pull request in the JSON when the token may not follow it', async () => {
    portal.edge(
      failure(
        403,
        "This token's access is restricted to plugin(s) 'scaffolder', 'catalog'",
      ),
    );
    expect(await requestJson('--wait')).toMatchObject({
      code: 1,
      ...output,
      error: { message: expect.stringContaining('accessRestrictions') },
    });
  });

  it('is implied by --kubeconfig', async () => {
    portal.edge(
      state('Ready', { live: { status: { kubeconfigHash: 'sha256:00' } } }),
    );
    const kubeconfig = folder.write('kubeconfig', 'abc');
    expect(
      await request('--kubeconfig', kubeconfig, '--timeout', '1'),
    ).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('another kubeconfig'),
    });
  });

  it('opens nothing when the kubeconfig is missing', async () => {
    expect((await request('--kubeconfig', `${file}.none`)).code).toBe(2);
    expect(portal.calls).toEqual([]);
  });
});
