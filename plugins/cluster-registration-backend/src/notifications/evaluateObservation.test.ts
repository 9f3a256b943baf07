import { evaluateObservation } from './evaluateObservation';

const MINUTE = 60_000;

/** Each step is `state[:diagnosis] [uid@resourceVersion]`, a minute after the last. Returns the steps that are told. */
function toldOf(steps, { isBaseline = false, pause = MINUTE } = {}) {
  let told;
  return steps.flatMap((step, index) => {
    const [, state, diagnosis, uid, resourceVersion] = step.match(
      /^(\w+):?(\w+)? ?(\w+)?@?(\d+)?$/,
    );
    const seen = { state, diagnosis, uid, resourceVersion, at: index * pause };
    const next = evaluateObservation(seen, told, isBaseline && index === 0);
    told = next?.told ?? told;
    return next?.notify ? [index] : [];
  });
}

it.each([
  [
    'becoming ready, once',
    ['underway', 'underway a@1', 'ready a@2', 'ready a@2'],
    [2],
  ],
  [
    'that it exists, once, and then that it is ready',
    ['exists a@1', 'exists a@2', 'ready a@3'],
    [0, 2],
  ],
  ['nothing of an update', ['ready a@1', 'underway a@2', 'ready a@3'], [0]],
  [
    'each turn between ready and blocked',
    ['blocked:x a@1', 'ready a@2', 'blocked:x a@3'],
    [0, 1, 2],
  ],
  [
    'each cause once',
    ['blocked:x a@1', 'blocked:y a@1', 'underway a@2', 'blocked:x a@3'],
    [0, 1],
  ],
  [
    'nothing that a lagging replica replays',
    ['blocked:x a@2', 'ready a@3', 'blocked:x a@2', 'ready a@3'],
    [0, 1],
  ],
  [
    'of a successor, though the deletion was missed',
    ['ready a@1', 'ready b@5', 'ready a@1'],
    [0, 1],
  ],
  [
    'of a new request after a closed one',
    ['blocked:x', 'gone', 'blocked:x'],
    [0, 2],
  ],
  [
    'nothing of one that is gone already',
    ['ready a@1', 'gone a', 'ready a@1'],
    [0],
  ],
  [
    'nothing when a lagging replica sees the predecessor go',
    ['ready b@5', 'gone a', 'ready b@5', 'blocked:x b@6'],
    [0, 3],
  ],
])('tells %s', (_, steps, expected) => {
  expect(toldOf(steps)).toEqual(expected);
});

it('tells nothing of how a fleet was found, but what becomes of it', () => {
  const isBaseline = true;
  expect(
    toldOf(['ready a@1', 'ready a@1', 'blocked:x a@2'], { isBaseline }),
  ).toEqual([2]);
  expect(toldOf(['underway a@1', 'ready a@2'], { isBaseline })).toEqual([1]);
  expect(toldOf(['underway a@1', 'blocked:x a@1'], { isBaseline })).toEqual([]);
  expect(
    toldOf(['underway a@1', 'blocked:x a@1'], {
      isBaseline,
      pause: 5 * MINUTE,
    }),
  ).toEqual([1]);
});

it('goes on after etcd is restored to a lower version', () => {
  expect(
    toldOf(['ready a@90', 'blocked:x a@40'], { pause: 20 * MINUTE }),
  ).toEqual([0, 1]);
});
