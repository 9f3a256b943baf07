import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { EDGE, item, state, useFakePortal } from '../__testUtils__/fakePortal';

const portal = useFakePortal();
const status = (...args) => clusterreg(['status', ...args], portal);
const NAMESAKE = 'fleet/other/team-b/edge';

beforeEach(() => {
  portal.fleet({ items: [item(EDGE, 'Ready')], complete: true });
  portal.edge(state('Ready'));
});

it('shows the phase, the facts and the file', async () => {
  expect(await status('edge')).toEqual({
    code: 0,
    stdout:
      'edge: Ready.\nIP address: 10.31.103.7\nFile: https://git.example.org/edge.yaml\n',
    stderr: '',
  });
});

it('shows the ways in, as they are to be pasted', async () => {
  const access = [{ title: 'Sign in', type: 'command', value: "login 'a  b'" }];
  portal.edge(state('Ready', { access }));
  expect((await status('edge')).stdout).toContain("\nSign in: login 'a  b'\n");
  expect(await clusterregJson(['status', 'edge'], portal)).toMatchObject({
    access,
  });
});

it('lists the candidates for an ambiguous name, and takes each way to choose', async () => {
  portal.fleet({
    items: [item(EDGE, 'Ready'), item(NAMESAKE, 'Ready')],
    complete: true,
  });
  expect(await clusterregJson(['status', 'edge'], portal)).toMatchObject({
    code: 2,
    candidates: [EDGE, NAMESAKE],
  });
  for (const args of [
    [EDGE],
    ['edge', '-n', 'team-a'],
    ['edge', '--profile', 'cluster-registration'],
  ]) {
    expect(await clusterregJson(['status', ...args], portal)).toMatchObject({
      code: 0,
      resourceRef: EDGE,
    });
  }
});

it('tells an absent cluster from one that it cannot know of', async () => {
  expect((await status('other')).code).toBe(1);
  portal.fleet({ items: [], complete: false });
  expect((await status('other')).code).toBe(3);
  portal.edge({ unreachable: ['git'] });
  expect((await status(EDGE)).code).toBe(3);
});

it('marks a state from before an outage', async () => {
  portal.edge(state('Ready', { unreachable: ['kubernetes'] }));
  expect(await status('edge')).toEqual({
    code: 3,
    stdout: expect.stringContaining('edge: Ready.'),
    stderr:
      'The portal is up, but cannot reach the management cluster. This state may be old.\n',
  });
});

it('puts nothing but a name into the address', async () => {
  expect((await status('a/../../b')).code).toBe(2);
  expect(portal.calls).toEqual([]);
});

it('keeps a controller’s message as text', async () => {
  const message = '\u001b[2J\u009b\u202e\n::error::x ##[error]y';
  portal.edge(
    state('Blocked', { summary: { label: 'Blocked', message, facts: [] } }),
  );
  expect((await status('edge')).stdout.split('\n')[0]).toBe(
    String.raw`edge: Blocked. \u001b[2J\u009b\u202e ::error::x \u0023#[error]y`,
  );
  const { stdout } = await status('edge', '--json');
  expect(stdout).toMatch(/^[\n -~]+$/);
  expect(JSON.parse(stdout).status.message).toBe(message);
});
