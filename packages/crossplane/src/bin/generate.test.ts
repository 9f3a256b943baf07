import { runScript } from '../__testUtils__/runScript';

it('finds no generated file stale', () => {
  const { status, stderr } = runScript('generate', '--check');
  expect({ status, stale: stderr.match(/.* is stale.*/g) }).toEqual({
    status: 0,
    stale: null,
  });
}, 60_000);
