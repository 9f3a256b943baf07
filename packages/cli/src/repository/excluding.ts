import { relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Filter } from '../files/readSources';

/** Matches paths from the working directory. A glob without a slash matches at any depth. */
export function excluding(globs: string[] = []): Filter {
  const patterns = globs
    .map(glob => glob.replace(/\/+$/, ''))
    .map(glob => (glob.includes('/') ? glob : `**/${glob}`))
    .flatMap(glob => [glob, `${glob}/**`]);
  if (patterns.length === 0) {
    return () => false;
  }
  const matches = picomatch(patterns, { dot: true });
  return path =>
    matches(
      relative('.', path)
        .split(sep)
        .filter(part => part !== '..')
        .join('/'),
    );
}
