import { clusterreg } from '../__testUtils__/clusterreg';
import { EDGE, PULL, useFakePortal } from '../__testUtils__/fakePortal';

const portal = useFakePortal();

function plan(state, mode = 'deregister') {
  const pullRequest =
    state === 'proposed' ? { number: 7, url: PULL } : undefined;
  const steps = [
    { id: 'remove-file', title: 'Remove the file', state, pullRequest },
  ];
  const modes = ['keep', 'deregister'].map(id => ({
    id,
    title: id,
    effects: [],
    findings: [],
    steps,
    previewDigest: `shown-${id}`,
  }));
  return { ref: { name: 'edge' }, modes, mode };
}
const run = (args, options = {}) =>
  clusterreg(['decommission', EDGE, ...args], { env: portal.env, ...options });
const tasks = () =>
  portal.calls.filter(({ body }) => body).map(({ body }) => body.values);

beforeEach(() => {
  portal.tasks({ id: '1' });
  portal.events([
    {
      id: 1,
      type: 'completion',
      body: {
        output: { result: 'created', pullRequestUrl: PULL, next: 'Merge it.' },
      },
    },
  ]);
});

it('goes ahead only once the name is typed', async () => {
  portal.decommissions(plan('due'));
  expect(await run([], { typed: 'edg\n' })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Type edge to go ahead'),
  });
  expect((await run([])).code).toBe(2);
  expect((await run(['--dry-run', '--confirm=edge'])).code).toBe(0);
  expect(tasks()).toEqual([]);

  expect(await run([], { typed: 'edge\n' })).toMatchObject({
    code: 0,
    stdout: `Opened ${PULL}\nMerge it.\n`,
  });
  expect(tasks()).toEqual([
    {
      resource: EDGE,
      mode: 'deregister',
      confirm: 'edge',
      summary: { previewDigest: 'shown-deregister' },
    },
  ]);
});

it('lists the modes when none is under way', async () => {
  portal.decommissions(plan('due', null));
  expect(await run(['--confirm=edge'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--mode keep[^]*--mode deregister/),
  });
});

it('takes a closed pull request for a no, and does not open it again', async () => {
  portal.decommissions(plan('due'), plan('due'), plan('proposed'), plan('due'));
  expect(await run(['--confirm=edge', '--wait'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('was closed'),
  });
  expect(tasks()).toHaveLength(1);
});
