import { describeSummary } from './describeStatus';

it.each([
  ['Provisioning', 'known', 'Provisioning. Ours.'],
  ['Provisioning', undefined, 'Provisioning. Ours. Its own.'],
  ['Blocked', 'known', 'Blocked. Ours. Its own.'],
])('describes %s with the diagnosis %s', (phase, diagnosis, expected) => {
  const texts = { label: phase, explanation: 'Ours.', message: 'Its own.' };
  expect(describeSummary({ phase, diagnosis, ...texts })).toBe(expected);
});
