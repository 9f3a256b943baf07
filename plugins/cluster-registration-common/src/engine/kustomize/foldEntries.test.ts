import fc from 'fast-check';
import { foldEntries } from './foldEntries';
import { addToKustomization, removeFromKustomization } from './kustomization';

const fleet = Array.from({ length: 1000 }, (_, n) => `c${1000 + n}.yaml`);

it.each([
  ['sorted', fleet],
  ['unsorted', fleet.map((_, n) => fleet[(n * 377) % 1000])],
])('folds a long %s list to a few lines, and back', (_, names) => {
  const text = `resources:\n${names.map(name => `- ${name}\n`).join('')}`;
  const folded = foldEntries(text, 'c1500.yaml');
  expect(folded.text.split('\n').length).toBeLessThan(15);
  expect(folded.unfold(folded.text)).toBe(text);
});

it('leaves alone a text that looks folded already', () => {
  const text = 'resources:\n- a!folded0\n- b.yaml\n- c.yaml\n- d.yaml\n';
  expect(addToKustomization(text, 'e.yaml')).toBe(`${text}- e.yaml\n`);
});

it('keeps a list with repeats in order', () => {
  const start = `resources:\n${'- a.yaml\n'.repeat(3)}`;
  expect(addToKustomization(`${start}- z.yaml\n`, 'm.yaml')).toBe(
    `${start}- m.yaml\n- z.yaml\n`,
  );
});

it('never changes what an edit gives', () => {
  const name = fc.stringMatching(/^[a-h][-.a1]?\.yaml$/);
  const written = fc.oneof(
    { weight: 30, arbitrary: fc.constant(each => `- ${each}`) },
    fc.constantFrom(
      each => `- ./${each}`,
      each => `- "${each}"`,
      each => `- ${each} # why`,
      each => `# about ${each}`,
      each => `  - ${each}`,
    ),
  );
  const list = fc
    .tuple(
      fc.array(name, { maxLength: 25, size: 'max' }),
      fc.infiniteStream(written),
      fc.boolean(),
      fc.constantFrom('', '  '),
    )
    .map(([names, write, sorted, indent]) =>
      (sorted ? [...names].sort() : names).map(
        each => indent + write.next().value(each),
      ),
    );
  const layout = fc.constantFrom(
    one => ['resources:', ...one],
    (one, other) => ['crds:', ...other, 'resources:', ...one, 'namespace: x'],
    (one, other) => ['resources:', ...one, 'note: |', ...other],
    (one, other) => ['note: some', ...other, 'resources:', ...one],
    one => ['resources: &all', ...one, 'crds: *all'],
    one => ['resources: [', ...one, ']'],
  );
  fc.assert(
    fc.property(
      fc.tuple(layout, list, list, name),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
      fc.constantFrom(addToKustomization, removeFromKustomization),
      ([lay, one, other, entry], newline, ended, edit) => {
        const text = ['', ...lay(one, other), ...(ended ? [''] : [])].join(
          newline,
        );
        // The mark in a comment turns folding off.
        const whole = edit(`# !folded${text}`, entry)?.replace('!', '');
        expect(edit(`# folded${text}`, entry)).toBe(whole);
      },
    ),
    { seed: 8, numRuns: 1000 },
  );
});
