import get from 'lodash/get';
import { parsePath } from '../findings/fieldPath';

const PLACEHOLDER = /{(\w(?:[\w.[\]-]|"[\w./-]+")*)}/g;

/** A list of plain values reads as one text. */
export function scalarAt(
  root: object | undefined,
  path: string,
): string | number | boolean | undefined {
  const value: unknown = get(root, parsePath(path));
  if (Array.isArray(value) && value.every(item => typeof item !== 'object')) {
    return value.join(', ') || undefined;
  }
  return value === '' || typeof value === 'object'
    ? undefined
    : (value as string | number | boolean | undefined);
}

/**
 * Replaces each `{path}`, such as `{spec.size}` or `{labels["example.org/tier"]}`.
 *
 * @param write - makes the text for a value. `before` is the text that precedes it, with `_` for each placeholder.
 */
export function fillIn(
  text: string,
  root: object,
  write: (
    value: string | undefined,
    path: string,
    before: string,
  ) => string = value => value ?? 'unknown',
): string {
  return text.replace(PLACEHOLDER, (_, path: string, at: number) =>
    write(
      scalarAt(root, path)?.toString(),
      path,
      text.slice(0, at).replace(PLACEHOLDER, '_'),
    ),
  );
}
