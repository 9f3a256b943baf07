import { diffLines } from 'diff';
import fc from 'fast-check';
import { parse } from 'yaml';
import { applyMergePatch } from '../json';
import { readYaml } from '../readYaml';
import { editManifest, removeManifest } from './ManifestFile';

const edge = { kind: 'X', name: 'edge', namespace: 'team' };
const HEAD = 'kind: X\nmetadata:\n  name: edge\n';
const edit = (body, spec) => {
  const { text, problem } = editManifest(HEAD + body, edge, { spec });
  return problem ?? text.slice(HEAD.length);
};

describe('editManifest', () => {
  const written = `# Header
kind: X   # inline
metadata: {name: 'edge', namespace: "team"}

spec:
    unknown: ${'x '.repeat(100)}y
    # Why
    kyverno: false  # for now

    tekton: yes
`;
  const flip = { spec: { kyverno: true } };
  const flipped = text => text.replace('kyverno: false', 'kyverno: true');

  it('Y7: flips a toggle in one line', () => {
    expect(editManifest(written, edge, flip).text).toBe(flipped(written));
  });

  it.each([
    ['CRLF', written.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${written}`],
    ['no final newline', written.trimEnd()],
    ['all three', `\ufeff${written.trimEnd().replaceAll('\n', '\r\n')}`],
  ])('Y9: keeps %s', (_, text) => {
    const newline = text.includes('\r') ? '\r\n' : '\n';
    expect(editManifest(text, edge, flip).text).toBe(flipped(text));
    expect(editManifest(text, edge, { spec: { a: { b: 1 } } }).text).toBe(
      text.replace('yes', ['yes', '    a:', '        b: 1'].join(newline)),
    );
    expect(editManifest(text, edge, { spec: { tekton: null } }).text).toBe(
      text.replace(`${newline}    tekton: yes`, ''),
    );
  });

  it('Y2: changes only the named document', () => {
    const others = `kind: ConfigMap\nmetadata: {name: edge}\ndata: {kyverno:   false}\n---\n${written.replace('edge', 'other')}...\n--- # second\n`;
    expect(editManifest(others + written, edge, flip).text).toBe(
      others + flipped(written),
    );
  });

  it('tells namespaces and API groups apart, and refuses twins', () => {
    const elsewhere = `${written.replace('"team"', 'other')}---\n`;
    expect(editManifest(elsewhere + written, edge, flip).text).toBe(
      elsewhere + flipped(written),
    );
    const [a, b] = ['a/v1', 'b/v1'].map(
      v => `---\napiVersion: ${v}\n${written}`,
    );
    expect(
      editManifest(a + b, { ...edge, apiVersion: 'b/v1' }, flip).text,
    ).toBe(a + flipped(b));
    expect(editManifest(a + b, edge, flip).problem.code).toBe('duplicate');
    expect(editManifest('a: [', edge, flip).problem).toMatchObject({
      code: 'not-in-file',
      hint: expect.stringContaining('cannot be read'),
    });
  });

  describe('Y8', () => {
    const shared =
      'spec:\n  a: &common\n    env: dev\n  b: *common\n  c:\n    <<: *common\n';
    it('refuses to change what others share', () => {
      expect(edit(shared, { a: { env: 'prod' } })).toMatchObject({
        path: 'spec.a',
        message: expect.stringContaining('&common'),
      });
      expect(edit(shared, { a: null }).code).toBe('cannot-edit');
      expect(edit(shared, { c: { env: null, x: 1 } }).code).toBe('cannot-edit');
    });
    it('writes one use out', () => {
      expect(edit(shared, { b: { env: 'prod' } })).toBe(
        shared.replace('b: *common', 'b:\n    env: prod'),
      );
      expect(edit(shared, { c: { env: 'prod' } })).toBe(
        `${shared}    env: prod\n`,
      );
    });
  });

  it.each([
    ['spec: {} # c\n', { a: { b: true } }, 'spec: # c\n  a:\n    b: true\n'],
    ['spec:\n', { a: 'no' }, 'spec:\n  a: "no"\n'],
    ['', { a: '10.30' }, 'spec:\n  a: "10.30"\n'],
    [
      'spec: # c\n  # d\n  a: 1\nz: 1\n',
      { a: null },
      'spec: {} # c\n  # d\nz: 1\n',
    ],
    ['spec:\n  a: 1\n', { a: null, b: 2 }, 'spec:\n  b: 2\n'],
    ['spec:\n  a: # c\n', { a: 1 }, 'spec:\n  a: 1 # c\n'],
    [
      'spec: { a: 1 }\n',
      { b: { c: 'x:y' } },
      'spec: { a: 1, b: { c: "x:y" } }\n',
    ],
    ['spec: { a: 1, b: 2, c: 3 }\n', { a: null, c: null }, 'spec: { b: 2 }\n'],
    [
      'spec: { a: \'x\', b: "x" }\n',
      { a: "it's", b: 'z' },
      "spec: { a: 'it''s', b: \"z\" }\n",
    ],
    [
      'spec:\n  a: [x, z] # c\n',
      { a: ['w', 'x', 'v', 'z'] },
      'spec:\n  a: [w, x, v, z] # c\n',
    ],
    [
      'spec:\n  a:\n  - x # c\n  - z # d\n',
      { a: ['z', 'w'] },
      'spec:\n  a:\n  - z # c\n  - w # d\n',
    ],
    [
      'spec:\n  a:\n  - x # c\n  - z # d\n',
      { a: ['z'] },
      'spec:\n  a:\n  - z # d\n',
    ],
    [
      'spec:\n  a:\n  - k: 1 # c\n    m: 2\n',
      { a: [{ k: 1, m: 3 }, { k: 2 }] },
      'spec:\n  a:\n  - k: 1 # c\n    m: 3\n  - k: 2\n',
    ],
    [
      'spec:\n  a:\n  - k: 1\n    m: 2\n',
      { a: [{ m: 2 }] },
      'spec:\n  a:\n  - m: 2\n',
    ],
    [
      'spec:\n  a: | # c\n     x\n     y\n\n  b: 1\n',
      { a: 'x\nz\n' },
      'spec:\n  a: | # c\n     x\n     z\n\n  b: 1\n',
    ],
    [
      'spec:\n  a: |+\n    x\n\n',
      { b: 1 },
      'spec:\n  a: |+\n    x\n\n  b: 1\n',
    ],
  ])('turns %j with %j into %j', (before, patch, after) => {
    expect(edit(before, patch)).toBe(after);
  });

  it('keeps a JSON file JSON', () => {
    const value = {
      kind: 'X',
      metadata: { name: 'edge' },
      spec: { a: 1, b: {}, c: 2 },
    };
    const patch = { spec: { c: null, b: { d: ['e'] } }, more: 'f' };
    const { text } = editManifest(JSON.stringify(value, null, 2), edge, patch);
    expect(JSON.parse(text)).toEqual(applyMergePatch(value, patch));
  });

  describe('for any file and any edit', () => {
    const key = fc.constantFrom('a', 'b', 'c', 'd', 'on', 'x.y/z', '1');
    const scalar = fc.oneof(
      fc.boolean(),
      fc.integer(),
      fc.constantFrom(
        'no',
        '10.30',
        'a: b',
        'a #b',
        '*.x',
        '',
        'l1\nkind: Secret\n',
        "it's",
        '---',
      ),
      fc.string({ unit: 'grapheme', maxLength: 4 }),
    );
    const { tree } = fc.letrec(tie => ({
      tree: fc.dictionary(key, tie('value'), {
        maxKeys: 4,
        noNullPrototype: true,
      }),
      value: fc.oneof(
        { maxDepth: 3 },
        scalar,
        tie('tree'),
        fc.array(tie('value'), { maxLength: 3 }),
      ),
    }));

    /** Writes as people do, and notes the field that each line is about. */
    function write(value, path, choose, lines) {
      const indent = '   '.repeat(path.length);
      for (const [name, child] of Object.entries(value)) {
        const at = [...path, name];
        const add = (text, about = at) =>
          lines.push({ text: `${indent}${text} # ${lines.length}`, about });
        const style = choose.next().value;
        if (style % 4 === 0) add('# note', []);
        const filled =
          typeof child === 'object' &&
          Object.keys(child).length > 0 &&
          style % 3 > 0;
        add(`"${name}":${filled ? '' : `  ${JSON.stringify(child)}`}`);
        if (filled && Array.isArray(child))
          child.forEach(item => add(`- ${JSON.stringify(item)}`));
        else if (filled) write(child, at, choose, lines);
      }
      return lines;
    }
    const leaves = (patch, path = []) =>
      patch &&
      typeof patch === 'object' &&
      !Array.isArray(patch) &&
      Object.keys(patch).length
        ? Object.entries(patch).flatMap(([name, child]) =>
            leaves(child, [...path, name]),
          )
        : [path];
    const onePath = (a, b) =>
      a.slice(0, b.length).join('\n') === b.slice(0, a.length).join('\n');

    it('changes only the lines of the fields that it names', () => {
      const removals = fc.dictionary(key, fc.constant(null), {
        maxKeys: 2,
        noNullPrototype: true,
      });
      fc.assert(
        fc.property(
          tree,
          tree,
          removals,
          fc.infiniteStream(fc.nat(11)),
          fc.constantFrom('\n', '\r\n'),
          (spec, set, unset, choose, newline) => {
            const patch = { spec: { ...set, ...unset } };
            const lines = write(
              { kind: 'X', metadata: { name: 'edge' }, spec },
              [],
              choose,
              [],
            );
            const before = lines.map(({ text }) => text + newline).join('');
            const { text, problem } = editManifest(before, edge, patch);

            expect(problem).toBeUndefined();
            const wanted = applyMergePatch(
              readYaml(before).documents[0].value,
              patch,
            );
            expect(parse(text, { version: '1.1' })).toEqual(wanted);
            expect(parse(text, { version: '1.2' })).toEqual(wanted);
            expect(text.replaceAll(newline, '')).not.toMatch(/[\r\n]/);
            const lost = diffLines(before, text)
              .filter(part => part.removed)
              .map(part => part.value)
              .join('');
            const strangers = lines.filter(
              ({ text: line, about }) =>
                lost.includes(line + newline) &&
                about.length > 0 &&
                !leaves(patch).some(path => onePath(path, about)),
            );
            expect(strangers).toEqual([]);
            const topNotes = lines.filter(({ text: line }) =>
              /^ {0,3}# note/.test(line),
            );
            expect(
              topNotes.filter(
                ({ text: line }) => !text.includes(line + newline),
              ),
            ).toEqual([]);
          },
        ),
        { seed: 6, numRuns: 400 },
      );
    });
  });
});

describe('removeManifest', () => {
  const doc = name => `kind: X\nmetadata: { name: ${name} }\n`;
  it('G4: removes one document, and not its namesake', () => {
    expect(
      removeManifest(`# Fleet\n---\n${doc('edge')}---\n${doc('edge-10')}`, edge)
        .text,
    ).toBe(`# Fleet\n---\n${doc('edge-10')}`);
    expect(
      removeManifest(`\ufeff${doc('edge')}---\n${doc('a')}`, edge).text,
    ).toBe(`\ufeff---\n${doc('a')}`);
  });
  it('leaves nothing of a file that held only this', () => {
    expect(removeManifest(`# Edge\n---\n${doc('edge')}---\n`, edge).text).toBe(
      '',
    );
  });
  it('keeps a document that it cannot read', () => {
    expect(removeManifest(`${doc('edge')}---\na: [\n`, edge).text).toBe(
      '---\na: [\n',
    );
  });
});
