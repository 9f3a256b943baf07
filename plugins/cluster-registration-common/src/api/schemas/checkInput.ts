import { formatPath } from '../../engine/findings/fieldPath';
import type { Finding } from '../../engine/findings/Finding';
import { errorAt } from '../../engine/findings/findings';
import { YAML_LIMITS } from '../../engine/manifest/limits';
import { isWellFormed } from '../../engine/manifest/wellFormed';

export type Limits = {
  /** Objects and lists count too. */
  values: number;
  /** In all keys and texts together. */
  characters: number;
};

// Each finding repeats its field's path, so a long one would multiply.
const MAX_PATH_LENGTH = 500;

const count = (limit: number): string => limit.toLocaleString('en');

/**
 * The first thing that makes parsed JSON unsafe to work on. It reads no further.
 *
 * @param skipped - fields of the root that have limits of their own
 */
export function checkInput(
  root: unknown,
  limits: Limits,
  skipped: string[] = [],
): Finding | undefined {
  const segments: (string | number)[] = [];
  let [values, characters] = [0, 0];

  const tooLarge = (message: string): Finding =>
    errorAt(
      formatPath(segments.slice(0, 1)),
      'too-large',
      message,
      'Send less, or commit the file by hand.',
    );

  function checkText(text: unknown): Finding | undefined {
    if (typeof text !== 'string') {
      return undefined;
    }
    characters += text.length;
    if (characters > limits.characters) {
      return tooLarge(
        `There are more than ${count(limits.characters)} characters of text.`,
      );
    }
    return !isWellFormed(text)
      ? errorAt(
          formatPath(segments),
          'unsafe-text',
          'The text holds a broken character.',
          'Remove it.',
        )
      : undefined;
  }

  function visit(value: unknown, pathLength: number): Finding | undefined {
    if (++values > limits.values) {
      return tooLarge(`There are more than ${count(limits.values)} values.`);
    }
    if (typeof value !== 'object' || value === null) {
      return checkText(value);
    }
    if (segments.length >= YAML_LIMITS.depth) {
      return tooLarge(
        `Values are nested more than ${YAML_LIMITS.depth} levels deep.`,
      );
    }
    const keys = Array.isArray(value) ? value.keys() : Object.keys(value);
    for (const key of keys) {
      if (value === root && skipped.includes(String(key))) {
        continue;
      }
      const length = pathLength + String(key).length;
      if (length > MAX_PATH_LENGTH) {
        return tooLarge(
          `The keys that lead to a value have more than ${MAX_PATH_LENGTH} characters.`,
        );
      }
      segments.push(key);
      const problem = checkText(key) ?? visit(Reflect.get(value, key), length);
      if (problem) {
        return problem;
      }
      segments.pop();
    }
    return undefined;
  }

  return visit(root, 0);
}
