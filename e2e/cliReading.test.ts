import { readYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';

const HEAD =
  'apiVersion: example.org/v1\nkind: Sample\nmetadata: { name: a }\n';

/** What kubectl would send for a file, or nothing if it refuses it. */
function kubectlReads({ state }, input) {
  const { status, stdout } = spawnSync(
    'kubectl',
    [
      `--kubeconfig=${state.kubeconfig}`,
      ...'label --local --filename=- --output=json none-'.split(' '),
    ],
    { input, encoding: 'utf8', maxBuffer: Infinity },
  );
  return status === 0 ? JSON.parse(stdout).spec : undefined;
}

function spellings(alphabet, length) {
  return length === 0
    ? ['']
    : spellings(alphabet, length - 1).flatMap(start =>
        [...alphabet].map(end => start + end),
      );
}

test('scalars mean to us what they mean to kubectl', ({ sandbox }) => {
  const scalars = [
    ...[1, 2, 3, 4].flatMap(length => spellings('018_.-+exob', length)),
    ...'y Y yes YES yEs n No on ON oN off OFF true True tRUE null NULL nULL ~ = << .Nan 0X1F 0B11 0O17 1E3 .1_0 .1e1_0 1_0.0_1 0b-11 12:30 1:2:3 2026-01-02 2026-01-02T03:04:05Z 10.31.103 1,000 1e999 0x7fffffffffffffff -0x8000000000000000 0xffffffffffffffff 0x10000000000000000 99999999999999999999999 ١٢'.split(
      ' ',
    ),
    ...[
      '!!str 010',
      '!!int "7"',
      '!!float 1',
      '!!bool "yes"',
      '!custom 7',
      '! 7',
    ],
  ].filter(scalar => scalar !== '-');
  const text = `${HEAD}spec:\n${scalars.map(each => `- a: ${each}\n`).join('')}`;

  const theirs = kubectlReads(sandbox, text);
  const ours = readYaml(text).documents[0].value.spec!;
  expect(theirs).toHaveLength(scalars.length);
  expect(
    scalars
      .map((scalar, at) => ({ scalar, ours: ours[at].a, theirs: theirs[at].a }))
      .filter(each => each.ours !== each.theirs),
  ).toEqual([]);
});

test('keys, merges and block text mean to us what they mean to kubectl', ({
  sandbox,
}) => {
  const text = `${HEAD}spec:
  keys: { on: a, No: b, 010: c, 0x1f: d, 1.10: e, 1_000: f, 12:30: g, 2026-01-02: h }
  first: &first { a: 1, b: 1 }
  mergedFirst: { <<: [*first, { a: 3, c: 3 }], b: 2 }
  mergedLast: { b: 2, <<: *first }
  folded: >-
    a
    b

    c
  kept: |+
    a

  plain: a
    b
`;
  expect(readYaml(text).documents[0].value.spec).toEqual(
    kubectlReads(sandbox, text),
  );
});

test('what kubectl takes beyond YAML 1.2, we take', ({ sandbox }) => {
  const text = `${HEAD}spec:
  single: 'a'# a comment
  double: "it\\'s"#
  list: [a,# a comment
  b, -, c:]# a comment
  map: {
d: &e e,
  f: "g
h" }
  *e: |# a comment
    i
  tabs:\tj\t# a comment
  blank: k
   \t
---# a comment
`;
  const { documents, findings } = readYaml(text);
  expect(findings).toEqual([]);
  expect(documents[0].value.spec).toEqual(kubectlReads(sandbox, text));
});

test('what we call unreadable, kubectl refuses', ({ sandbox }) => {
  for (const spec of [
    '.inf',
    '{ null: a }',
    '"\u001b"',
    '*a',
    '{{ a }}',
    '\n\ta: b',
    'a\n\t',
    '\n  a: b\n\t# c',
    '\n-\ta',
    '|\n  \ta',
    '"\\/"',
    '"\\ud83d\\ude00"',
    '{ a: b?c }',
    '[:a]',
    '&a.b c',
    'a\n--- {}',
    'a\n---\nb',
  ]) {
    const text = `${HEAD}spec: ${spec}\n`;
    const { documents, findings } = readYaml(text);
    expect(kubectlReads(sandbox, text), spec).toBeUndefined();
    expect(
      [...findings, ...documents.flatMap(each => each.misreadings)],
      spec,
    ).toHaveLength(1);
  }
  const utf32 = Uint32Array.from(`\ufeff${HEAD}spec: a\n`, each =>
    each.charCodeAt(0),
  );
  expect(kubectlReads(sandbox, utf32)).toBeUndefined();
});

test('clusterreg reads a slow pipe, and keeps its verdict when its reader leaves', ({
  manifestFile,
}) => {
  // More findings than a pipe holds.
  const fields = Array.from({ length: 2000 }, (_, n) => [`field${n}`, true]);
  const file = manifestFile('edge', Object.fromEntries(fields));
  const { stdout, stderr } = spawnSync(
    'bash',
    [
      '-c',
      '(sleep 1; cat "$0") | node packages/cli/dist/clusterreg.cjs validate - | head -n 1; echo "${PIPESTATUS[1]}"',
      file,
    ],
    { cwd: join(__dirname, '..'), encoding: 'utf8' },
  );
  expect(stderr).toBe('');
  expect(stdout).toMatch(
    /^\(standard input\):9: error: spec\.field0: .*\n1\n$/,
  );
});

test('runs from the checkout as the README says', () => {
  const { stdout } = spawnSync(
    'npm',
    [
      'run',
      '-s',
      'cli',
      '--',
      'validate',
      'examples/payments-ci.yaml',
      '--json',
    ],
    { encoding: 'utf8' },
  );
  expect(JSON.parse(stdout).findings).toBeInstanceOf(Array);
});
