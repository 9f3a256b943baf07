import { clusterreg } from '../__testUtils__/clusterreg';
import { EDGE, item, state, useFakePortal } from '../__testUtils__/fakePortal';

const portal = useFakePortal();
const propose = (...words) =>
  clusterreg(['import', ...words, '--propose', '--owner', 'payments'], portal);

it('goes on by name once the raw file is gone', async () => {
  const names = ['edge-1', 'edge-2'];
  const handOver = { step: 'done', text: 'It is handed over.' };
  portal.importPlans({
    items: names.map(name => ({ name, findings: [], handOver })),
  });
  expect(await propose(...names)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('edge-2 (done)'),
  });
  expect(portal.calls).toMatchObject([{ body: { names } }]);
});

describe('--wait, once the cluster is handed over', () => {
  const installing = {
    phase: 'Provisioning',
    label: 'Installing',
    registered: true,
    facts: [],
  };
  const diagnosis = {
    id: 'component-degraded',
    summary: 'Argo CD reports Kyverno as degraded.',
    certainty: 'certain',
    fixer: 'owner',
    nextStep: 'Open it.',
  };
  const broken = {
    ...installing,
    phase: 'Blocked',
    label: 'Blocked',
    diagnosis,
  };

  it.each([
    ['goes on until it is ready', [], state('Ready'), 0, 'Installing.'],
    [
      'fails on a broken component',
      [],
      state('Blocked', { summary: broken }),
      1,
      diagnosis.summary,
    ],
    [
      'leaves the components out if asked to',
      ['--for', 'registered'],
      state('Blocked', { summary: broken }),
      0,
      'Waiting for edge',
    ],
  ])('%s', async (_, flags, last, code, text) => {
    const { ref } = item(EDGE, 'Ready');
    const handOver = { step: 'done', text: 'It is handed over.' };
    portal.importPlans({
      items: [{ name: 'edge', ref, findings: [], handOver }],
    });
    portal.edge(state('Provisioning', { summary: installing }), last);
    expect(await propose('edge', '--wait', ...flags)).toMatchObject({
      code,
      stderr: expect.stringContaining(text),
    });
  });
});

it.each([
  [['gone.yaml'], 'names in its place'],
  [['clusters/gone'], 'names in its place'],
  [['gone.yaml', 'edge'], 'Give one file'],
  [['edge', '--only', 'edge'], '--only chooses from a file'],
])('does not take %j for names', async (words, text) => {
  expect(await propose(...words)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(text),
  });
  expect(portal.calls).toEqual([]);
});
