import { PREVIEW_OUTDATED } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterreg } from '../__testUtils__/clusterreg';
import {
  PULL,
  failure,
  refusedTask,
  useFakePortal,
} from '../__testUtils__/fakePortal';

const portal = useFakePortal();
const set = (...args) =>
  clusterreg(
    ['set', '--owner', 'payments', '--hand-to', 'billing', ...args],
    portal,
  );

it.each(['--wait', '--dry-run'])(
  'fails with %s when nothing is selected',
  async flag => {
    portal.plans({ items: [], findings: [], diffs: [] });
    expect(await set(flag)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Nothing that you may see matches'),
    });
    expect(portal.calls).toHaveLength(1);
  },
);

it('shows every consequence, once, when it asks for --confirm', async () => {
  const deleted = { path: 'spec.a', message: 'Cilium is deleted.' };
  portal.plans({
    diffs: [],
    findings: [
      { ...deleted, severity: 'error', code: 'unconfirmed', hint: 'Confirm.' },
    ],
    items: [
      {
        ref: { name: 'edge' },
        outcome: 'changed',
        changes: [],
        findings: [],
        consequences: [
          { ...deleted, severity: 'destructive' },
          { severity: 'warning', message: 'Longhorn is left running.' },
        ],
      },
    ],
  });
  const { code, stderr } = await set();
  expect(code).toBe(1);
  expect(stderr).toMatch(/Longhorn is left[^]*Cilium is deleted[^]*--confirm/);
  expect(stderr.match(/Cilium/g)).toHaveLength(1);
});

it('proposes only what it has shown, and shows it again if that is outdated', async () => {
  const planOf = (previewDigest, ...names) => ({
    previewDigest,
    diffs: [],
    findings: [],
    items: names.map(name => ({
      ref: { name },
      outcome: 'changed',
      changes: [],
    })),
  });
  const ends = body => [{ id: 1, type: 'completion', body }];
  portal.plans(planOf('1', 'edge'), planOf('2', 'edge', 'core'));
  portal.tasks({ id: '1' });
  portal.events(
    refusedTask('ConflictError', [
      { ...PREVIEW_OUTDATED, message: 'Other words.' },
    ]),
    ends({
      output: {
        result: 'created',
        outcomes: {},
        pullRequests: [{ url: PULL }],
      },
    }),
  );
  expect(await set()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/since the preview[^]*core[^]*Opened/),
  });
  expect(
    portal.calls.flatMap(({ body }) => body.values?.change.previewDigest ?? []),
  ).toEqual(['1', '2']);
});

it.each([400, 403, 404, 409])(
  'gives a refusal with %d in the backend’s words',
  async status => {
    portal.plans(failure(status, 'It cannot be done.'));
    const { code, stderr } = await set();
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('It cannot be done.'),
    ]);
    expect(stderr).not.toContain(portal.env.BACKSTAGE_URL);
  },
);

it.each([
  [400, 1],
  [503, 3],
])('passes on the findings of a %d', async (status, code) => {
  const findings = [{ severity: 'error', code: 'some-code', message: 'No.' }];
  portal.plans(failure(status, 'No.', findings));
  const result = await set('--json');
  expect([result.code, JSON.parse(result.stdout).findings]).toEqual([
    code,
    findings,
  ]);
});

it('opens no further wave after a blocked one, and says how to go on', async () => {
  const plan = (outcome, rollout?) => ({
    diffs: [],
    findings: [],
    items: [{ ref: { name: 'edge' }, outcome, changes: [], rollout }],
  });
  const text = 'Blocked. Kyverno failed.';
  portal.plans(plan('changed'), plan('already-so', { state: 'blocked', text }));
  portal.tasks({ id: '1' });
  const outcomes = { edge: 'changed', core: 'later' };
  const output = { result: 'created', outcomes, pullRequests: [{ url: PULL }] };
  portal.events([{ id: 1, type: 'completion', body: { output } }]);
  expect(
    await set('--wave-size', '1', '--wait', '--for', 'healthy'),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/edge: Blocked. Kyverno failed.\n.*--except/),
  });
  expect(
    portal.calls.flatMap(
      ({ body }) => (body.values?.change ?? body).waitFor ?? [],
    ),
  ).toEqual(Array(4).fill('healthy'));
});

it('shows in a dry run what a later wave destroys', async () => {
  const item = (name, outcome, more = {}) => ({
    ref: { name },
    outcome,
    changes: [],
    findings: [],
    consequences: [],
    ...more,
  });
  const removed = [{ set: 'logs', applications: ['a'], workloads: 'deleted' }];
  const items = [
    item('edge', 'changed'),
    item('core', 'later', {
      consequences: [{ severity: 'destructive', message: 'Logs are lost.' }],
      impact: { removed, created: [], kept: [], undecided: [] },
    }),
  ];
  portal.plans({ diffs: [], findings: [], items });
  const { stdout, stderr } = await set('--wave-size', '1', '--dry-run');
  expect(stdout + stderr).toContain('destructive: core: Logs are lost.');
  expect(stdout + stderr).toContain(
    'Removes 1 Application (ApplicationSet logs) on core: the workloads are deleted.',
  );
  expect(portal.calls.at(-1).body.checkLater).toBe(true);
});

it('waits without having Git read, also for a pull request that is slow to read', async () => {
  const plan = (more, findings = []) => ({
    diffs: [],
    findings,
    items: [{ ref: { name: 'edge' }, changes: [], findings: [], ...more }],
  });
  const unread = { code: 'pull-request-unread', message: 'Not read yet.' };
  portal.plans(
    plan({ outcome: 'changed' }),
    plan({ outcome: 'changed' }, [unread]),
    plan({ pullRequest: { url: PULL } }),
    plan({ rollout: { state: 'waiting', text: 'Merged.' } }),
    plan({ rollout: { state: 'ready', text: 'Ready.' } }),
  );
  portal.tasks({ id: '1' });
  const output = { result: 'created', outcomes: { edge: 'changed' } };
  portal.events([{ id: 1, type: 'completion', body: { output } }]);
  expect(await set('--wait')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^Not read yet.\n.*not merged yet/),
  });
  expect(
    portal.calls
      .filter(({ url }) => url.includes('/plans'))
      .map(({ url }) => (url.endsWith('refresh=false') ? 'index' : 'git')),
  ).toEqual(['git', 'index', 'git', 'index', 'index', 'index', 'git']);
});
