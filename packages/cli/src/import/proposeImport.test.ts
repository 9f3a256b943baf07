import { clusterreg } from '../__testUtils__/clusterreg';
import { useFakePortal } from '../__testUtils__/fakePortal';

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
