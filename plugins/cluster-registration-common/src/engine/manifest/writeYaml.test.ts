/* eslint jest/expect-expect: ["warn", { assertFunctionNames: ["expect*", "fc.assert"] }] */
import fc from 'fast-check';
import { parseAllDocuments } from 'yaml';
import { readYaml } from './readYaml';
import { writeYaml } from './writeYaml';

const Y4 = ['no', 'on', 'off', 'y', 'true', 'null', '~', 'NO', 'Null'];
const Y5 = [
  '1e3',
  '010',
  '0x1f',
  '10.31',
  '10.30',
  '1_000',
  '12:30',
  '2026-01-02',
  'e3',
  '.inf',
];
const Y6 = [
  'a: b',
  'a #b',
  '*.example.com',
  '!x',
  'a\nkind: Secret',
  'a\n---\nb: c',
  '<<',
  '=',
  '',
];
const TRAPS = [...Y4, ...Y5, ...Y6];

function expectReadBack(value) {
  const text = writeYaml(value);
  const expected = [JSON.stringify(value)];
  for (const version of ['1.1', '1.2']) {
    const documents = parseAllDocuments(text, { version });
    expect(documents.flatMap(({ errors }) => errors)).toEqual([]);
    expect(documents.map(each => JSON.stringify(each.toJS()))).toEqual(
      expected,
    );
  }
  const { documents } = readYaml(text);
  expect(documents.map(each => JSON.stringify(each.value))).toEqual(expected);
  expect(documents[0].misreadings).toEqual([]);
}

it.each(TRAPS)(
  'Y4 to Y6: keeps %j as text, in a key, a value and a list',
  text => {
    expectReadBack({ map: { [text]: text }, list: [text] });
  },
);

it('writes any JSON object so that every reader gets it back', () => {
  const syntax = [
    ...'ayneExob019_.:-+/@ \t\n\r#"\'\\&*!|>%{}[],?\0\u007f\u0085\u00a0\u2028\ufeff',
  ];
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...syntax, ...TRAPS), maxLength: 4 }),
    fc.string({ unit: 'binary' }),
    fc.string({ minLength: 1020, maxLength: 1030 }),
  );
  const number = fc.oneof(
    fc.maxSafeInteger(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
  );
  const { object } = fc.letrec(tie => ({
    object: fc.dictionary(text, tie('value'), {
      maxKeys: 4,
      noNullPrototype: true,
    }),
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      number,
      fc.constantFrom(true, false, null),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('object'),
    ),
  }));
  fc.assert(fc.property(object, expectReadBack), { seed: 1, numRuns: 1000 });
});

it('leaves plain words bare, and writes a repeated object out', () => {
  const labels = { owner: 'group:default/payments', key: '10.31.103' };
  const lines = '  owner: group:default/payments\n  key: "10.31.103"\n';
  expect(writeYaml({ a: labels, b: labels })).toBe(`a:\n${lines}b:\n${lines}`);
});
