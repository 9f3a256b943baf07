import { onLikelyMerge } from './onLikelyMerge';

const ref = { target: 'fleet', profile: 'cluster-registration', name: 'a' };
const proposed = { proposals: [{}] };
const ahead = { ...proposed, live: {} };

it.each([
  ['a proposal alone', [proposed], 0],
  ['a resource that was applied by hand', [{ live: {}, proposals: [] }], 0],
  ['a change to a merged resource', [{ ...ahead, merged: {} }], 0],
  ['an arrival, however often its status changes', [proposed, ahead, ahead], 1],
  [
    'an arrival under a name that was used before',
    [ahead, undefined, ahead],
    2,
  ],
])('on %s', (title, entries, times) => {
  const listener = jest.fn();
  const fleet = { subscribe: jest.fn(), get: jest.fn() };
  onLikelyMerge(fleet, listener);
  for (const entry of entries) {
    fleet.get.mockReturnValue(entry);
    fleet.subscribe.mock.calls[0][0]([ref]);
  }
  expect(listener.mock.calls).toEqual(Array(times).fill(['fleet']));
});
