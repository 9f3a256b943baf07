import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_DIR } from './paths';

/** The CLI has no checkout to read from, so its bundler defines this. */
declare const BUNDLED_FILES: Record<string, string> | undefined;

/** A hand-written part of a Configuration, by its path in this package. */
export function readPackageFile(path: string): string {
  return typeof BUNDLED_FILES === 'undefined'
    ? readFileSync(join(PACKAGE_DIR, path), 'utf8')
    : BUNDLED_FILES[path];
}
