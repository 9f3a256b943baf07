import upperFirst from 'lodash/upperFirst';
import { catalogueFileSchema } from '../components/catalogueFileSchema';

/** What a label says about being a switch, and not about what it switches. */
const SWITCH_WORD = /^(enabled?|disabled?|skip|no|without|exclude|platform)$/;

function split(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}

/** The words of a label's or an annotation's key, without its prefix. */
export function wordsOf(key: string): string[] {
  return split(key.slice(key.indexOf('/') + 1));
}

/** The words that name what a label switches. `logs.example.org/enabled` has them in its prefix. */
export function subjectOf(label: string): string[] {
  const words = wordsOf(label);
  const subject = words.filter(
    (word, at) =>
      !(SWITCH_WORD.test(word) && [0, words.length - 1].includes(at)),
  );
  return subject.length ? subject : split(label.split(/[./]/)[0]);
}

export function titleOf(words: string[]): string {
  return upperFirst(words.join(' ')).slice(0, 100);
}

/** Makes an id that is not among those taken, and adds it to them. */
export function takeId(words: string[], taken: Set<string>): string {
  const joined = words
    .map((word, at) => (at ? upperFirst(word) : word))
    .join('')
    .replace(/^(?![a-z])/, 'x')
    .slice(0, 55);
  const { keySchema } = catalogueFileSchema.shape.groups;
  const base = keySchema.safeParse(joined).success ? joined : `${joined}Name`;
  let id = base;
  for (let count = 2; taken.has(id); count++) {
    id = `${base}${count}`;
  }
  taken.add(id);
  return id;
}
