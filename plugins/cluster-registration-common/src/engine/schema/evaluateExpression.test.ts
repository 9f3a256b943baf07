import { checkRules } from './checkRules';
import { evaluateExpression, expressionProblem } from './evaluateExpression';

// The sandbox's API server is the reference for everything that it can run: see anySchema.test.ts.

it.each([
  ['self.distinct()', [3, 1, 2]],
  ['self.sort()', [1, 1, 2, 3]],
  ['self.sortBy(n, -n)', [3, 2, 1, 1]],
  ['self.reverse()', [1, 2, 1, 3]],
  ['self.slice(1, 3)', [1, 2]],
  ['[[1], [[2], 3]].flatten()', [1, [2], 3]],
  ['[[1], [[2], 3]].flatten(2)', [1, 2, 3]],
  ['lists.range(3)', [0, 1, 2]],
  ["self[?0] // it's the first", 3],
  ['self[?9]', undefined],
  ["{'a': duration('90s'), 'b': b'hi'}", { a: '90s', b: 'aGk=' }],
])('gives %s as JSON', (expression, value) => {
  expect(evaluateExpression(expression, { self: [3, 1, 2, 1] })).toEqual({
    outcome: 'value',
    value,
  });
});

it('names what can never be evaluated', () => {
  expect(expressionProblem('semver(self.?a.orValue("")).major()')).toBe(
    undefined,
  );
  expect(expressionProblem('self.a.startWith("x")')).toBe(
    'there is no function startWith with 1 argument',
  );
  expect(expressionProblem('self.a ==')).toEqual(expect.any(String));
});

it('is not held up by a pattern that would backtrack, or by a huge quantity', () => {
  const self = `${'a'.repeat(5000)}!`;
  expect(
    evaluateExpression("self.matches('^(a+)+$') || self.find('(a*)*b') != ''", {
      self,
    }),
  ).toEqual({ outcome: 'value', value: false });
  expect(evaluateExpression("isQuantity('1e999999999')", {}).outcome).toBe(
    'unsupported',
  );
});

it.each([
  [{ messageExpression: "'Not ' + self.a", message: 'No' }, '', 'Not x.'],
  [{ messageExpression: 'self.b', message: 'No' }, '', 'No.'],
  [{ messageExpression: "' '", message: 'No' }, '', 'No.'],
  [
    { reason: 'FieldValueRequired' },
    '',
    'A value is required. Fails the rule false.',
  ],
  [{ fieldPath: ".m['a.b\\'c']", message: 'No' }, 'm["a.b\'c"]', 'No.'],
])('words and places a broken rule with %j', (rule, path, message) => {
  const schema = { 'x-kubernetes-validations': [{ rule: 'false', ...rule }] };
  expect(checkRules({ a: 'x' }, schema)).toEqual([
    { severity: 'error', code: 'rule', path, message },
  ]);
});
