import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { EDGE, item, useFakePortal } from '../__testUtils__/fakePortal';

const portal = useFakePortal();
const items = [item('lab/other/team-b/core', 'Proposed'), item(EDGE, 'Ready')];

it('prints a table', async () => {
  portal.fleet({ items, complete: true });
  expect((await clusterreg(['list'], portal)).stdout).toBe(`\
NAME  NAMESPACE  PROFILE               TARGET  OWNER  STATUS    FACTS
core  team-b     other                 lab     -      Proposed
edge  team-a     cluster-registration  fleet   -      Ready     10.31.103.7
`);
});

it('names the owner, and why a row is blocked', async () => {
  const diagnosis = { summary: 'The pool\nis full.' };
  const summary = { phase: 'Blocked', label: 'Blocked', facts: [], diagnosis };
  const owner = 'group:default/payments';
  portal.fleet({
    items: [item(EDGE, 'Blocked', { owner, summary })],
    complete: true,
  });
  expect((await clusterreg(['list'], portal)).stdout).toBe(`\
NAME  NAMESPACE  PROFILE               TARGET  OWNER     STATUS   FACTS  REASON
edge  team-a     cluster-registration  fleet   payments  Blocked         The pool is full.
`);
});

it('names the files that cannot be read', async () => {
  const unreadableFiles = [{ path: 'a.yaml', line: 3, message: 'A\ntab.' }];
  portal.fleet({ items, complete: true, unreadableFiles });
  expect(await clusterreg(['list'], portal)).toMatchObject({
    code: 0,
    stderr: 'a.yaml:3 cannot be read. A tab.\n',
  });
});

it('has the portal filter the list', async () => {
  portal.fleet({ items: [items[1]], complete: true });
  const filters =
    '--phase ready --pool 10.30 --label env=dev --label a=b&c -n team-a';
  expect(
    await clusterregJson(['list', ...filters.split(' ')], portal),
  ).toMatchObject({
    code: 0,
    complete: true,
    items: [{ resourceRef: EDGE, status: { phase: 'Ready' } }],
  });
  expect(portal.calls[0].url.split('?')[1]).toBe(
    'phase=Ready&pool=10.30&label=env%3Ddev&label=a%3Db%26c&namespace=team-a',
  );
});

it.each([
  ['--phase', 'Blockd', 'Did you mean "Blocked"?'],
  ['--phase', 'Registered', 'is a label of the phase Ready'],
  ['--phase', 'updating', 'is a label of the phase Provisioning'],
  ['--label', 'dev', 'as in env=dev'],
  ['--health', 'borken', 'Did you mean "broken"?'],
  ['--runs', 'kyverno', 'as in kyverno=3.4.1'],
])('refuses %s %s', async (flag, value, hint) => {
  expect(await clusterreg(['list', flag, value], portal)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(hint),
  });
});

it('never passes an outage off as an empty fleet', async () => {
  portal.fleet({ items: [], complete: true });
  expect((await clusterreg(['list'], portal)).code).toBe(0);
  portal.fleet({ items: [], complete: false });
  expect(await clusterregJson(['list'], portal)).toMatchObject({
    code: 3,
    complete: false,
    error: { message: expect.stringContaining('not complete') },
  });
});

it('shows the components that are asked for or unhealthy, and those that are not checked', async () => {
  const components = [
    { id: 'security.kyverno', state: 'Healthy', version: '3.4.1' },
    { id: 'cicd.tekton', state: 'Degraded' },
    { id: 'cicd.kro', state: 'Healthy' },
  ];
  portal.fleet({
    items: [
      { ...items[0], components: ['cicd.kro'] },
      { ...items[1], argoCd: { connection: 'reachable', components } },
    ],
    complete: true,
  });
  const { stdout } = await clusterreg(['list', '--runs', 'kyverno=3'], portal);
  expect(portal.calls[0].url).toMatch(/\?version=kyverno%3D3$/);
  expect(
    stdout
      .trim()
      .split('\n')
      .map(line => line.split('  ').pop()),
  ).toEqual(
    [
      'COMPONENTS',
      'not checked',
      'security.kyverno 3.4.1 Healthy, cicd.tekton Degraded, 1 healthy',
    ].map(text => expect.stringMatching(new RegExp(`^ ?${text}$`))),
  );
});

it('does not answer "none" where Argo CD is not read', async () => {
  portal.fleet({ items: [], complete: false, unchecked: 7 });
  expect(
    await clusterreg(['list', '--health', 'Broken'], portal),
  ).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(
      /^The list is not complete. Argo CD is not read for 7/,
    ),
  });
});
