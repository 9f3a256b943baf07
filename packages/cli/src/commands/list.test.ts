import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { EDGE, item, useFakePortal } from '../__testUtils__/fakePortal';

const portal = useFakePortal();
const items = [item(EDGE, 'Ready'), item('lab/other/team-b/core', 'Proposed')];

it('prints a table by name', async () => {
  portal.fleet({ items, complete: true });
  expect((await clusterreg(['list'], portal)).stdout).toBe(`\
NAME  NAMESPACE  PROFILE               TARGET  STATUS    FACTS
core  team-b     other                 lab     Proposed
edge  team-a     cluster-registration  fleet   Ready     10.31.103.7
`);
});

it('narrows the list', async () => {
  portal.fleet({ items, complete: true });
  expect(
    await clusterregJson(['list', '--target', 'fleet'], portal),
  ).toMatchObject({
    code: 0,
    complete: true,
    items: [{ resourceRef: EDGE, status: { phase: 'Ready' } }],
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
