import { errorAt } from '../findings/findings';
import { YAML_LIMITS } from './limits';
import { readYaml } from './readYaml';

const read = text => readYaml(text).documents[0];
const nested = depth => `a: ${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}`;

it.each([
  ['no', false],
  ['Y', true],
  ['oN', 'oN'],
  ['~', null],
  ['', null],
  ['010', 8],
  ['09', 9],
  ['0x1f', 31],
  ['1_000', 1000],
  ['1e3', 1000],
  ['10.30', 10.3],
  ['10.31.103', '10.31.103'],
  ['12:30', '12:30'],
  ['2026-01-02', '2026-01-02'],
  ['1e999', '1e999'],
  ['"no"', 'no'],
  ['!!str 010', '010'],
  ['!!int "7"', 7],
])('reads %j as Kubernetes does', (source, value) => {
  expect(read(`a: ${source}`)).toMatchObject({
    value: { a: value },
    misreadings: [],
  });
});

it.each([
  ['on: x', 'the key on as true'],
  ['010: x', 'the key 010 as 8'],
  ['1.10: x', 'the key 1.10 as 1.1'],
  ['null: x', 'the key null as null'],
  ['b: .inf', 'cannot store'],
  ['b: "\u001b"', 'U+001B'],
  ['# b\u2028c: d', 'U+2028'],
  ['<<: { a: 2 }', 'overwrite the "a"'],
])('says how %j is misread', (line, message) => {
  expect(read(`a: 1\n${line}`).misreadings).toMatchObject([
    { line: 2, message: expect.stringContaining(message) },
  ]);
});

it('has no doubts about keys that keep their spelling', () => {
  expect(read('"on": a\n443: b\ntrue: c')).toMatchObject({
    value: { on: 'a', 443: 'b', true: 'c' },
    misreadings: [],
  });
});

it('expands aliases and merges', () => {
  const { value } = read(
    'a: &a { k: 1, l: 1 }\nb: { <<: [*a, { k: 3, m: 3 }], l: 2 }\nc: *a',
  );
  expect(value).toEqual({
    a: { k: 1, l: 1 },
    b: { k: 1, l: 2, m: 3 },
    c: { k: 1, l: 1 },
  });
});

it('takes __proto__ for a key', () => {
  expect(JSON.stringify(read('__proto__: { a: 1 }').value)).toBe(
    '{"__proto__":{"a":1}}',
  );
});

it('gives a finding the line of its field, or of the nearest parent', () => {
  const { locate } = readYaml('a: 1\n---\nb:\n  c.d:\n    - e\n    - f: 1')
    .documents[1];
  const lineOf = path => locate(errorAt(path, 'any', '')).line;
  expect(['', 'b["c.d"][1].f', 'b["c.d"].g'].map(lineOf)).toEqual([3, 6, 4]);
});

it('reads on after a broken document', () => {
  expect(readYaml('a: 1\na: 2\n---\nb: 1')).toMatchObject({
    documents: [{ value: { b: 1 } }],
    findings: [{ line: 2 }],
  });
});

it.each([
  ['a: 1\nb: "c\nd: e\nf: "g"\n', 2, 'quote is not closed'],
  ["a: 1\nb: 'c\nd: e\n--- # it's", 2, 'quote is not closed'],
  ['a: 1\nb: [c\nd: e\nf: g\n', 2, 'bracket is not closed'],
  ['a: 1\n\t\nb: 2\n', 2, 'tab'],
  ['a: 1\nb: 2\n\t', 3, 'tab'],
  ['a: 1\nb: { c: d?e }\n', 2, 'takes ?'],
])(
  'finds the fault of %j in its own line and document',
  (text, line, words) => {
    expect(readYaml(`z: 0\n---\n${text}\n---\nz: 1\n`)).toMatchObject({
      documents: [{ value: { z: 0 } }, { value: { z: 1 } }],
      findings: [{ line: line + 2, message: expect.stringContaining(words) }],
    });
  },
);

it('accepts files up to the limits', () => {
  expect(readYaml(nested(YAML_LIMITS.depth)).findings).toEqual([]);
  expect(
    read(`a: &a { env: dev }\nb:\n${'- *a\n'.repeat(5000)}`).value.b,
  ).toHaveLength(5000);
});

const chain = link =>
  Array.from(
    { length: 120 },
    (_, n) => `a${n}: &a${n} ${n ? link(`*a${n - 1}`) : 'x'}`,
  ).join('\n');

it.each([
  ['keys that Kubernetes takes for one', 'y: 1\non: 2', 'invalid-yaml'],
  ['a mapping as a key', 'a: {{ b }}', 'invalid-yaml'],
  ['an alias inside its anchor', 'a: &a x\nb: &a [*a]', 'invalid-yaml'],
  ['a merge of text', '<<: a', 'invalid-yaml'],
  ['one level too many', nested(YAML_LIMITS.depth + 1), 'too-deep'],
  ['a million brackets', '['.repeat(1e6), 'too-deep'],
  ['a million dashes', '- '.repeat(1e6), 'too-deep'],
  ['depth through aliases', chain(alias => `[${alias}]`), 'too-deep'],
  [
    'aliases that double',
    chain(alias => `[${alias}, ${alias}]`),
    'too-many-aliases',
  ],
  [
    'many aliases of a long text',
    `a: &a ${'x'.repeat(1e5)}\nb: [${'*a,'.repeat(30)}]`,
    'too-many-aliases',
  ],
  ['a file over the size limit', '#'.repeat(YAML_LIMITS.size + 1), 'too-large'],
])('Y11: refuses %s', (_, text, code) => {
  expect(readYaml(text)).toMatchObject({
    documents: [],
    findings: [{ code, line: expect.any(Number) }],
  });
});

it('lets no half of a character through, as no URL could hold it', () => {
  const [{ value, misreadings }] = readYaml('{"a": "x\\ud800"}').documents;
  expect(value).toEqual({ a: 'x\ufffd' });
  expect(misreadings).toMatchObject([{ code: 'misread', line: 1 }]);
});
