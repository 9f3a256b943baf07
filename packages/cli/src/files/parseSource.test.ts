import { parse } from 'yaml';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const CLEAN = registration('edge', '  annotations:\n    note: Größe\n');
const utf16 = text => Buffer.from(text, 'utf16le');
const utf32 = text =>
  Buffer.from(Uint32Array.from(text, each => each.codePointAt(0)).buffer);

it.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['joined files, each with a mark', `\ufeffa: b\n---\n\ufeff${CLEAN}`],
  ['UTF-16', utf16(`\ufeff${CLEAN}`)],
  ['big-endian UTF-16', utf16(`\ufeff${CLEAN}`).swap16()],
  ['a U+FFFD of its own', `# \ufffd\n${CLEAN}`],
  ['no final newline', CLEAN.trimEnd()],
  [
    'comments and empty documents',
    `# a\n---\n---\n${CLEAN.replaceAll('\n', '\t# b\n')}---\n`,
  ],
  ['an end marker', `---\n${CLEAN}...\n`],
  ['JSON with tabs', JSON.stringify(parse(CLEAN), null, '\t')],
  ['a neighbour with the key on', `on: push\n---\n${CLEAN}`],
])('reads a file with %s like the clean one', async (_, content) => {
  const render = text =>
    clusterreg(['render', folder.write('edge.yaml', text)]);
  const expected = await render(CLEAN);
  expect(expected.stdout).toContain('Größe');
  expect(await render(content)).toEqual(expected);
});

it.each([
  ['UTF-32', utf32(`\ufeff${CLEAN}`), 1, 'is UTF-32'],
  ['big-endian UTF-32', utf32(CLEAN).swap32(), 1, 'is UTF-32'],
  ['UTF-16 without a mark', utf16(CLEAN), 1, 'without a byte order mark'],
  ['Latin-1', Buffer.from(CLEAN, 'latin1'), 12, 'not UTF-8'],
  ['Y11: tabs', CLEAN.replace('    key', '\tkey'), 10, 'Indent with spaces'],
  [
    'Y11: a duplicate key',
    `${CLEAN}    note: again`,
    13,
    '"note" is there twice',
  ],
  [
    'no-break spaces',
    CLEAN.replace('    note', '\u00a0\u00a0note'),
    12,
    'plain spaces',
  ],
  [
    'a no-break space after a key',
    CLEAN.replace('kind: ', 'kind:\u00a0'),
    2,
    'no-break',
  ],
  // kubectl and Kustomize split the file at ---, and fail on the first part.
  ['a directive', `%YAML 1.1\n---\n${CLEAN}`, 1, '%YAML line'],
  ['a Markdown fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`, 1, 'Markdown'],
  [
    'a comment in JSON',
    `// edge\n${JSON.stringify(parse(CLEAN), null, 2)}`,
    1,
    'JSON has none',
  ],
  [
    'a merge conflict',
    `${CLEAN}<<<<<<< HEAD\n  a: b\n=======\n>>>>>>> main\n`,
    13,
    'merge conflict',
  ],
  [
    'Y10: an unquoted pool',
    CLEAN.replace('"10.31.103"', '10.30'),
    10,
    'quotes: "10.30"',
  ],
  ['Y10: an unquoted no', CLEAN.replace('Größe', 'no'), 12, 'quotes: "no"'],
  ['Y5: an unquoted name', CLEAN.replace('edge', '010'), 4, 'quotes: "010"'],
  ['Y4: the key on', CLEAN.replace('note', 'on'), 12, 'key on as true'],
  ['Y5: the key 010', CLEAN.replace('note', '010'), 12, 'key 010 as 8'],
  [
    'an unquoted wildcard',
    CLEAN.replace('Größe', '*.example.org'),
    12,
    'put it in quotes',
  ],
  ['over 8 MiB', CLEAN + '#'.repeat(2 ** 23), undefined, 'larger than 8 MiB'],
])('names the cause in a file with %s', async (_, content, line, cause) => {
  folder.write('edge.yaml', content);
  const { code, findings } = await clusterregJson(['validate', folder.path]);
  expect(code).toBe(1);
  const explained = findings.filter(({ message, hint }) =>
    `${message} ${hint}`.includes(cause),
  );
  expect(explained.map(finding => finding.line)).toEqual([line]);
});
