import { diffLines } from 'diff';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { applyMergePatch } from '../manifest/json';
import { readYaml } from '../manifest/readYaml';
import { ManifestFile, editManifest, removeManifest } from './ManifestFile';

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

  describe('thousands of edits', () => {
    const numbers = Array.from({ length: 3000 }, (_, index) => index);
    const map = value =>
      Object.fromEntries(numbers.map(index => [`k${index}`, value]));
    const specAfter = (spec, patch, toText) => {
      const before = toText({ kind: 'X', metadata: { name: 'edge' }, spec });
      const { text, problem } = editManifest(before, edge, { spec: patch });
      return problem ?? (toText === stringify ? parse : JSON.parse)(text).spec;
    };

    // One pass for each would be past the limit, and be refused.
    it.each([
      ['added keys', { a: 1 }, map(1)],
      ['changed keys', map(1), map(2)],
      ['removed keys', { a: 1, ...map(1) }, map(null)],
      ['added items', { list: [0] }, { list: numbers }],
      ['removed items', { list: numbers }, { list: [0] }],
      ['changed items', { list: numbers }, { list: numbers.map(String) }],
    ])('makes %s in a few passes', (_, spec, patch) => {
      for (const toText of [stringify, all => JSON.stringify(all, null, 2)]) {
        expect(specAfter(spec, patch, toText)).toEqual(
          applyMergePatch(spec, patch),
        );
      }
    });

    it('refuses to shuffle a long list', () => {
      const list = [...numbers].reverse();
      expect(specAfter({ list: numbers }, { list }, stringify)).toMatchObject({
        code: 'too-large',
        path: 'spec.list',
      });
    });
  });

  it('keeps every digit of a long number, or refuses', () => {
    const id = '1234567890123456789';
    expect(edit(`spec: { id: ${id}, a: 1 }`, { a: 2 })).toBe(
      `spec: { id: ${id}, a: 2 }`,
    );
    expect(
      edit(`spec: { ids: [${id}, 1] }`, { ids: [1, Number(id)] }),
    ).toMatchObject({ code: 'inexact-number' });
  });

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

  it('tells namespaces and API groups apart, and refuses duplicates', () => {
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
    const items = [{ kind: edge.kind, metadata: { name: edge.name } }];
    expect(
      editManifest(JSON.stringify({ kind: 'List', items }), edge, flip).problem,
    ).toMatchObject({ code: 'in-a-list' });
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
      'spec:\n  a:\n  - z # d\n  - w\n',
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

  describe('in a list', () => {
    const keyed = { type: 'array', 'x-kubernetes-list-map-keys': ['name'] };
    const schema = { properties: { spec: { properties: { pools: keyed } } } };
    const item = (name, size = 1) =>
      `    # About ${name}.\n    - name: ${name} # beside ${name}\n      size: ${size}\n      # spare: ${name}\n`;
    const fileOf = (items, gap = '') =>
      `${HEAD}spec:\n  pools:\n${items.join(gap)}  # About z.\n  z: 1\n`;
    const setPools = (text, pools) => {
      const file = new ManifestFile(text);
      return file.edit(edge, { spec: { pools } }, schema) ?? file.text;
    };

    it('keeps each keyed item with its own comments, whatever happens to the others', () => {
      const names = ['a', 'b', 'c', 'd'];
      fc.assert(
        fc.property(
          fc.shuffledSubarray([...names, 'new'], { minLength: 1 }),
          fc.infiniteStream(fc.constantFrom(1, 2)),
          fc.constantFrom('\n', '\r\n'),
          (kept, sizes, newline) => {
            const pools = kept.map(name => ({
              name,
              size: name === 'new' ? 9 : sizes.next().value,
            }));
            const stored = items => fileOf(items).replaceAll('\n', newline);
            expect(setPools(stored(names.map(name => item(name))), pools)).toBe(
              stored(
                pools.map(({ name, size }) =>
                  name === 'new'
                    ? '    - name: new\n      size: 9\n'
                    : item(name, size),
                ),
              ),
            );
          },
        ),
        { seed: 13, numRuns: 100 },
      );
    });

    it.each(['a', 'b', 'c'])('leaves one blank line where %s was', gone => {
      const file = names =>
        fileOf(
          names.map(name => item(name)),
          '\n',
        );
      const left = ['a', 'b', 'c'].filter(name => name !== gone);
      expect(
        setPools(
          file(['a', 'b', 'c']),
          left.map(name => ({ name, size: 1 })),
        ),
      ).toBe(file(left));
    });

    it('keeps the comments of an item that is renamed, and gives a new one none', () => {
      const before = fileOf([item('a'), item('b')]);
      const named = (...names) => names.map(name => ({ name, size: 1 }));
      expect(setPools(before, named('c', 'b'))).toBe(
        before.replace('name: a', 'name: c'),
      );
      expect(setPools(before, named('a', 'c'))).toBe(
        fileOf([item('a'), '    - name: c\n      size: 1\n']),
      );
    });

    it('tells items without keys apart by what they hold', () => {
      const before = fileOf([item('a'), item('b', 2)]).slice(HEAD.length);
      expect(edit(before, { pools: [{ name: 'b', size: 3 }] })).toBe(
        fileOf([item('b', 3)]).slice(HEAD.length),
      );
    });

    it('takes the comment of a plain value, and leaves the heading of several', () => {
      const list = lines => `spec:\n  a:\n  ${lines.join('\n  ')}\n`;
      const before = list(['# One.', '- x', '# Both.', '- v', '- w']);
      expect(edit(before, { a: ['w'] })).toBe(list(['# Both.', '- w']));
    });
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

it.each([
  ["a: 'x'# why", { a: 'z' }, "a: 'z'# why"],
  ["a: 'x'# why", { a: 5 }, 'a: 5 # why'],
  ["a: 'x'# why", { a: { b: 1 } }, 'a: # why\n    b: 1'],
  ["a: 'x'# why", { b: 1 }, "a: 'x'# why\n  b: 1"],
  ['a: ["x"# why\n]', { a: ['x', 'z'] }, 'a: ["x", z # why\n]'],
  ['a: |# why\n    x', { a: 5 }, 'a: 5 # why'],
  ['a: [\n  x,\n  z\n]', { a: ['z'] }, 'a: [\n  z\n]'],
  ['a: "x\nz"\n  b: 1', { a: 'w' }, 'a: "w"\n  b: 1'],
  ['a: "it\\\'s"\n  b: 1', { a: null }, 'b: 1'],
])('edits %j, which only kubectl reads, with %j', (written, spec, wanted) => {
  expect(edit(`spec:\n  ${written}\n`, spec)).toBe(`spec:\n  ${wanted}\n`);
});

describe('removeManifest', () => {
  const doc = name => `kind: X\nmetadata: { name: ${name} }\n`;
  it('leaves no comment touching the first separator', () => {
    expect(removeManifest(`${doc('edge')}---#a\n${doc('a')}`, edge).text).toBe(
      `--- #a\n${doc('a')}`,
    );
  });
  it('takes a file that SOPS has encrypted only as a whole', () => {
    const encrypted = name => `${doc(name)}sops: { mac: a }\n`;
    expect(removeManifest(encrypted('edge'), edge).text).toBe('');
    expect(
      removeManifest(`${encrypted('edge')}---\n${encrypted('a')}`, edge)
        .problem,
    ).toMatchObject({ code: 'transformed' });
  });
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
