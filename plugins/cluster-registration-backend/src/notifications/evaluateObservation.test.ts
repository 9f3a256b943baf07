import { evaluateAgainstHeard } from './evaluateAgainstHeard';
import { evaluateObservation } from './evaluateObservation';

const MINUTE = 60_000;

/** Each step is `state[:diagnosis] [uid@resourceVersion]`, a minute after the last. Returns the steps that are told. */
function toldOf(steps, { isBaseline = false, pause = MINUTE } = {}) {
  let told;
  return steps.flatMap((step, index) => {
    const [, state, diagnosis, uid, resourceVersion] = step.match(
      /^(\w+):?(\w+)? ?(\w+)?@?(\d+)?$/,
    );
    const faults = diagnosis ? [{ id: diagnosis, cause: diagnosis }] : [];
    const seen = { state, faults, uid, resourceVersion, at: index * pause };
    const next = evaluateObservation(seen, told, isBaseline && index === 0);
    told = next?.told ?? told;
    return next?.news ? [index] : [];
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

describe('where Argo CD is read', () => {
  /** A step is the broken components, or `ready`. Gives the steps whose message leaves before the next step. */
  function sentOf(steps, pause = MINUTE) {
    const told = { state: 'ready', byArgoCd: true, diagnoses: [], at: 0 };
    let last = { told, unsent: false };
    let dueAt;
    let queued;
    const sent = [];
    steps.forEach((step, index) => {
      const ids = step === 'ready' ? [] : step.split('+');
      const at = (index + 1) * pause;
      const next = evaluateAgainstHeard(
        {
          state: ids.length ? 'blocked' : 'ready',
          faults: ids.map(id => ({ id, cause: id })),
          over: ['a', 'b'].filter(id => !ids.includes(id)),
          byArgoCd: true,
          at,
        },
        last,
      );
      if (next) {
        last = { ...next, unsent: Boolean(next.news) };
        dueAt = at + (next.news?.delayMs ?? 0) + 5_000;
        queued = `${index} ${next.news?.cause}`;
      }
      if (last.unsent && dueAt < at + pause) {
        last = { ...last, unsent: false };
        sent.push(queued);
      }
    });
    return sent;
  }

  it.each([
    ['a second component', ['a', 'a', 'a+b', 'b', 'a+b'], ['0 a', '2 b']],
    [
      'a relapse that lasts, while another stays broken',
      ['a+b', 'b', ...Array(11).fill('a+b')],
      ['0 a', '2 a'],
    ],
    [
      'no flap while another stays broken',
      ['a+b', 'b', 'a+b', ...Array(11).fill('b')],
      ['0 a'],
    ],
    [
      'a flap once',
      ['a', 'ready', 'a', 'ready', 'a', 'ready'],
      ['0 a', '1 mended/a'],
    ],
    [
      'of two that flap in turns once each',
      ['a', 'ready', 'b', 'ready', 'a', 'ready', 'b', 'ready'],
      ['0 a', '1 mended/a', '2 b', '3 mended/b'],
    ],
    [
      'a relapse that lasts',
      ['a', 'ready', ...Array(11).fill('a'), 'ready'],
      ['0 a', '1 mended/a', '2 a', '13 mended/a'],
    ],
    [
      'another component during a relapse at once',
      ['a', 'ready', 'a', 'a+b'],
      ['0 a', '1 mended/a', '3 b'],
    ],
  ])('tells %s', (_, steps, expected) => {
    expect(sentOf(steps)).toEqual(expected);
  });

  it('tells a relapse hours later, and nothing of a moment', () => {
    expect(sentOf(['a', 'ready', 'a'], 120 * MINUTE)).toHaveLength(3);
    expect(sentOf(['a', 'ready', 'ready'], 1_000)).toEqual([]);
  });

  it('does not call a cluster mended because Argo CD can no longer be read', () => {
    const told = { state: 'blocked', byArgoCd: true, diagnoses: ['a'], at: 0 };
    expect(
      evaluateObservation({ state: 'ready', faults: [], at: 1 }, told),
    ).toEqual({ told: { state: 'ready', diagnoses: [], at: 1 } });
  });
});
