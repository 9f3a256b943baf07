import { LongPolls } from './LongPolls';

const ref = { target: 't', profile: 'p', namespace: 'n', name: 'a' };

function replica() {
  let touch;
  const polls = new LongPolls({ subscribe: listener => (touch = listener) });
  const self = {
    polls,
    touch,
    answer: { state: 'Healthy' },
    version: () => polls.versionOf(self.answer),
    hold(version, read = () => self.answer) {
      const held = { ended: false };
      polls.hold(ref, version, read).then(
        () => (held.ended = true),
        error => (held.ended = error.message),
      );
      return async (ms = 0) => {
        await jest.advanceTimersByTimeAsync(ms);
        return held.ended;
      };
    },
  };
  return self;
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('ends at the change of its own resource, if that changes the answer', async () => {
  const one = replica();
  const ended = one.hold(one.version());
  one.touch([ref]);
  expect(await ended()).toBe(false);
  one.answer = { state: 'Degraded' };
  one.touch([{ ...ref, name: 'b' }]);
  expect(await ended()).toBe(false);
  one.touch([ref]);
  expect(await ended()).toBe(true);
  expect(jest.getTimerCount()).toBe(0);
});

it('misses neither a change between two requests, nor one that is not announced', async () => {
  const one = replica();
  const before = one.version();
  const ended = one.hold(before);
  one.answer = { state: 'Degraded' };
  expect(await one.hold(before)()).toBe(true);
  expect(await ended(1_000)).toBe(true);
});

it('holds for five seconds, whichever replica gave the version', async () => {
  const ended = replica().hold(replica().version());
  expect(await ended(4_999)).toBe(false);
  expect(await ended(1)).toBe(true);
});

it('gives a replica that is behind a second to catch up', async () => {
  const [ahead, behind, apart] = [replica(), replica(), replica()];
  ahead.answer = { state: 'Degraded' };
  const caughtUp = behind.hold(ahead.version());
  const differs = apart.hold(ahead.version());
  expect([await caughtUp(900), await differs()]).toEqual([false, false]);
  behind.answer = ahead.answer;
  behind.touch([ref]);
  expect([await caughtUp(100), await differs()]).toEqual([false, true]);
});

it('ends with a refusal', async () => {
  const one = replica();
  const read = jest.fn(() => one.answer);
  const ended = one.hold(one.version(), read);
  read.mockImplementation(() => {
    throw new Error('not yours');
  });
  one.touch([ref]);
  expect(await ended()).toBe('not yours');
});

it('holds nothing once it is stopped', async () => {
  const one = replica();
  const ended = one.hold(one.version());
  one.polls.stop();
  expect([await ended(), await one.hold('x')()]).toEqual([true, true]);
});
