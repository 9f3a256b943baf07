import { checkType } from './checkType';

it.each([
  ['12', 'Leave out the quotes.'],
  ['1234567890123456789', expect.stringContaining('by hand')],
  ['twelve', undefined],
])('tells how to mend the text %s in a number’s place', (value, hint) => {
  const [finding] = checkType({
    schema: { type: 'integer' },
    value,
    segments: ['size'],
  });
  expect([finding.code, finding.hint]).toEqual(['wrong-type', hint]);
});
