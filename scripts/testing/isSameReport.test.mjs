import { expect, it } from '@jest/globals';
import { isSameReport } from './isSameReport.mjs';

const report = (messages, fields) => `// @public
export const ref: TranslationRef<"id", {
${messages.map(key => `readonly "${key}": "Text";`).join('\n')}
}>;

// @public
export type Request = { ${fields} };
`;
const before = report(['a.b', 'c.d'], 'name: string; owner?: string');

it.each([
  [
    'messages in another order',
    ['c.d', 'a.b'],
    'name: string; owner?: string',
    true,
  ],
  ['a renamed message', ['a.d', 'c.b'], 'name: string; owner?: string', false],
  ['a lost message', ['a.b'], 'name: string; owner?: string', false],
  [
    'another field as optional',
    ['a.b', 'c.d'],
    'name?: string; owner: string',
    false,
  ],
])('judges a report with %s', (_, messages, fields, same) => {
  expect(isSameReport(before, report(messages, fields))).toBe(same);
});

it('takes a text in other quotes for the same, and no other text', () => {
  expect(isSameReport(before, before.replace('"Text"', "'Text'"))).toBe(true);
  expect(isSameReport(before, before.replace('"Text"', "'Else'"))).toBe(false);
});
