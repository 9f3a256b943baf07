import { prose } from './markdown';

it.each([
  ['Its workloads are deleted.', 'Its workloads are deleted.'],
  [
    'spec.labels.env: It’s left as "a b".',
    '`spec.labels.env`: It’s left as `"a b"`.',
  ],
  [
    '10.31.103.7 is released, and free.',
    '`10.31.103.7` is released, and free.',
  ],
  ['@everyone Closes #1 GH-2', '`@everyone` Closes `#1 GH-2`'],
  ['a\n/close\n# b', 'a `/close #` b'],
  [
    'see www.example.org or [a](b) <b> *c* :x:',
    'see `www.example.org` or `[a](b) <b> *c* :x`:',
  ],
  ['fixes deadbeef', 'fixes `deadbeef`'],
  ['a `b c` d', 'a `` `b c` `` d'],
])('writes %j as %j', (sentence, markdown) => {
  expect(prose(sentence)).toBe(markdown);
});

it('cuts a long sentence short', () => {
  expect(prose('a 1 '.repeat(5000)).length).toBeLessThan(1010);
});
