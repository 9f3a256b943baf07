import escapeRegExp from 'lodash/escapeRegExp';
import { compilePattern } from '../schema/compilePattern';

/** Not a glob: `*` crosses slashes, and no other character is special. */
export function matchesPattern(text: string, pattern: string): boolean {
  // With several stars, JavaScript's own engine takes seconds over a long text.
  return compilePattern(
    pattern.split('*').map(escapeRegExp).join('.*'),
  ).matches(text);
}
