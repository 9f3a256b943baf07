import escapeRegExp from 'lodash/escapeRegExp';

/** Not a glob: `*` crosses slashes, and no other character is special. */
export function matchesPattern(text: string, pattern: string): boolean {
  return new RegExp(
    `^${pattern.split('*').map(escapeRegExp).join('.*')}$`,
  ).test(text);
}
