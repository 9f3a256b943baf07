import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import {
  EDGE,
  PULL,
  failure,
  item,
  state,
  useFakePortal,
} from '../__testUtils__/fakePortal';
import { useFolder } from '../__testUtils__/files';
import { evaluateWait } from '../fleet/evaluateWait';

const folder = useFolder();
const portal = useFakePortal();
const wait = (...args) => clusterreg(['wait', 'edge', ...args], portal);
const ABSENT = { unreachable: [] };

function letAMinutePassAtEachLook() {
  const start = Date.now();
  jest
    .spyOn(Date, 'now')
    .mockImplementation(() => start + portal.calls.length * 61_000);
}

beforeEach(() =>
  portal.fleet({ items: [item(EDGE, 'Proposed')], complete: true }),
);
afterEach(() => jest.restoreAllMocks());

it('reports each step once', async () => {
  portal.edge(
    ...['Proposed', 'Proposed', 'Merged', 'Ready'].map(phase => state(phase)),
  );
  expect(await wait()).toMatchObject({
    code: 0,
    stderr: 'Proposed.\nMerged.\n',
  });
});

it('shows a line of progress on a terminal, and clears it', async () => {
  portal.edge(state('Merged'), state('Ready'));
  const { stderr } = await clusterreg(['wait', 'edge'], {
    ...portal,
    isTTY: true,
  });
  expect(stderr.replaceAll('\r\u001b[K', '|')).toMatch(
    /^Merged\.\n\|Waiting, \d+ of 1800 s\|$/,
  );
});

it('fails on a blocked cluster, with its state in the JSON', async () => {
  const summary = {
    phase: 'Blocked',
    label: 'Blocked',
    diagnosis: {
      id: 'pool-missing',
      summary: 'No pool.',
      certainty: 'certain',
      fixer: 'owner',
      nextStep: 'Set a pool.',
    },
    facts: [],
  };
  portal.edge(state('Blocked', { summary }));
  expect(await clusterregJson(['wait', 'edge'], portal)).toMatchObject({
    code: 1,
    status: summary,
    error: { message: 'Blocked. No pool. For its owner: Set a pool.' },
  });
});

it.each([
  ['no-status', 0],
  ['unknown-status', 1],
])('ends at once on what merely exists, with %s', async (unverified, code) => {
  const summary = {
    phase: 'Provisioning',
    label: 'Exists',
    unverified,
    facts: [],
  };
  portal.edge(state('Provisioning', { summary }));
  const result = await wait();
  expect(result.code).toBe(code);
  expect(result.stdout + result.stderr).toContain('Exists.');
});

it('outlasts a restart of the portal', async () => {
  portal.edge(
    state('Merged'),
    failure(503),
    response => response.destroy(),
    state('Ready'),
  );
  expect(await wait()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Still trying.'),
  });
});

it('does not wait for a portal that never answered', async () => {
  await portal.stop();
  expect(await wait()).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/^Cannot reach/),
  });
});

it('does not trust a Ready from before an outage', async () => {
  portal.edge(state('Ready', { unreachable: ['kubernetes'] }));
  expect(await wait('--timeout', '1')).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(
      /Gave up.*cannot reach the management cluster/,
    ),
  });
});

it.each([
  [
    'a known cluster',
    () =>
      portal.edge(
        failure(503),
        state('Merged', { unreachable: ['git'] }),
        () => {},
      ),
  ],
  [
    'a name that it cannot find',
    () =>
      portal.fleet(
        { items: [], complete: false, outages: [{ source: 'git' }] },
        () => {},
      ),
  ],
])(
  'blames Git, not the portal, when time runs out on %s in mid-call',
  async (_, stage) => {
    stage();
    const { code, error } = await clusterregJson(
      ['wait', 'edge', '--timeout', '2'],
      portal,
    );
    expect(code).toBe(3);
    expect(error.message).toMatch(
      /^Gave up after 2 s.*is up, but cannot reach Git/,
    );
    expect(error.message).not.toMatch(/503|in time/);
  },
);

describe('with a diagnosis', () => {
  const blocked = certainty => {
    const diagnosis = {
      id: 'a',
      summary: 'No kubeconfig.',
      certainty,
      fixer: 'owner',
      nextStep: 'Add it.',
    };
    return state('Blocked', {
      summary: { phase: 'Blocked', label: 'Blocked', diagnosis, facts: [] },
    });
  };

  it('prints what status prints', async () => {
    portal.edge(blocked('certain'));
    const { stdout } = await clusterreg(['status', 'edge'], portal);
    const { code, stderr } = await wait();
    expect(code).toBe(1);
    expect(stderr).toBe('Blocked. No kubeconfig. For its owner: Add it.\n');
    expect(stdout).toContain(`edge: ${stderr}`);
  });

  it.each(['likely', 'possible'])(
    'reports one that is %s, and waits on',
    async certainty => {
      portal.edge(blocked(certainty), state('Ready'));
      expect(await wait()).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('No kubeconfig.'),
      });
    },
  );

  it('fails on a conflict only in the pull request that it waits for', () => {
    const pullRequest = { url: PULL };
    const warnings = [{ id: 'pull-request-conflict' }];
    const resource = {
      pullRequest,
      file: {},
      status: { phase: 'Ready', warnings },
    };
    expect(evaluateWait(resource, { pullRequestUrl: PULL }).outcome).toBe(
      'failed',
    );
    expect(evaluateWait(resource, {}).outcome).toBe('ready');
  });
});

it('gives the portal time to learn of a cluster', async () => {
  portal.fleet(
    { items: [], complete: true },
    { items: [item(EDGE, 'Ready')], complete: true },
  );
  portal.edge(state('Ready'));
  expect((await wait()).code).toBe(0);
});

it('gives up on a name that stays unknown', async () => {
  letAMinutePassAtEachLook();
  expect(await clusterregJson(['wait', 'edgy'], portal)).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining('Did you mean "edge"?') },
  });
});

it('tells a closed pull request from the moment of a merge', async () => {
  letAMinutePassAtEachLook();
  portal.edge(state('Proposed'), ABSENT, state('Ready'));
  expect((await wait()).code).toBe(0);
  portal.edge(state('Proposed'), ABSENT);
  expect(await wait()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('edge is gone'),
  });
});

describe('with --kubeconfig', () => {
  // The SHA-256 of "abc".
  const hash =
    'sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
  const readyWith = kubeconfigHash =>
    state('Ready', { live: { status: { kubeconfigHash } } });

  it.each(['abc', 'abc\n'])(
    'waits past the old Ready for %j',
    async content => {
      portal.edge(readyWith('sha256:00'), readyWith(hash));
      expect(
        await wait('--kubeconfig', folder.write('config', content)),
      ).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('another kubeconfig'),
      });
    },
  );

  it('fails where no kubeconfig is read', async () => {
    portal.edge(readyWith(undefined));
    expect(
      await wait('--kubeconfig', folder.write('config', 'abc')),
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no status.kubeconfigHash'),
    });
  });

  it('does not take an unset variable or an empty file for no option', async () => {
    portal.edge(state('Ready'));
    expect((await wait('--kubeconfig', '')).code).toBe(2);
    expect((await wait('--kubeconfig', folder.write('config', ''))).code).toBe(
      2,
    );
  });
});

it('does not take the state before a merge that the portal has yet to see', async () => {
  portal.edge(state('Ready'), state('Provisioning'), state('Ready'));
  expect(await wait()).toMatchObject({ code: 0, stderr: 'Provisioning.\n' });
  expect(
    portal.calls.slice(1).map(({ url }) => url.includes('refresh')),
  ).toEqual([false, true, false, true]);
});

describe('with components', () => {
  const argoCd = {
    connection: 'reachable',
    components: [
      { id: 'cicd.tekton', state: 'Healthy', version: '1.2.0' },
      { id: 'security.kyverno', state: 'Failed', message: 'No\n::stop' },
    ],
  };
  const broken = state('Blocked', {
    argoCd,
    summary: {
      phase: 'Blocked',
      label: 'Blocked',
      registered: true,
      diagnosis: { id: 'a', summary: 'Kyverno failed.', certainty: 'certain' },
      facts: [],
    },
  });
  const unread = (argoCdUnread, phase = 'Ready') =>
    state(phase, { evidence: { argoCdUnread } });

  it('fails on a broken one, and names it', async () => {
    portal.edge(broken);
    expect(await wait()).toMatchObject({
      code: 1,
      stderr: `Blocked. Kyverno failed.
Argo CD reaches the cluster.
Components:
  cicd.tekton       Healthy  1.2.0
  security.kyverno  Failed   -      No ::stop
`,
    });
    const json = await clusterregJson(['wait', 'edge'], portal);
    expect([json.code, json.argoCd]).toEqual([1, argoCd]);
  });

  it('does not wait for them with --for registered', async () => {
    portal.edge(broken);
    expect((await wait('--for', 'registered')).code).toBe(0);
  });

  it('passes where they are not checked, unless asked for them', async () => {
    portal.edge(unread('forbidden'));
    const json = await clusterregJson(['wait', 'edge'], portal);
    expect([json.code, 'argoCd' in json]).toEqual([0, false]);
    expect((await wait()).stdout).toMatch(/not checked/);
    expect(await wait('--for', 'healthy')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/may not read/),
    });
  });

  it('outlasts an outage of Argo CD’s cluster', async () => {
    portal.edge(unread('unreachable', 'Provisioning'), state('Ready'));
    expect((await wait('--for', 'healthy')).code).toBe(0);
  });

  it('does not begin to decommission for --for healthy where they are not checked', async () => {
    portal.edge(unread('forbidden'));
    portal.decommissions({ modes: [{ id: 'keep', steps: [], findings: [] }] });
    const args = 'decommission edge --mode keep --wait --for healthy';
    expect(await clusterreg(args.split(' '), portal)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Nothing was done.*may not read/),
    });
  });

  it.each([
    ['wait edge --for ready', 'healthy, registered'],
    ['request a.yaml --for healthy', '--for needs --wait.'],
    ['set edge a=b --for healthy', '--for needs --wait or --wave-size.'],
    ['import edge --for healthy', '--for needs --wait.'],
    ['decommission edge --for healthy', '--for needs --wait.'],
  ])('refuses %s', async (args, text) => {
    expect(await clusterreg(args.split(' '), portal)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(text),
    });
  });
});
