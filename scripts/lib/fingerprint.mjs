import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

// Outputs, installed packages and tests go into no build.
const IGNORED = /^(node_modules|dist|__pycache__|__testUtils__)$|\.test\./;

/**
 * A hash of the names and contents of files and folders. A missing one is
 * allowed, and differs from an empty one.
 *
 * @param {string[]} paths
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash('sha256');
  /** @param {string} path */
  const add = path => {
    const entry = statSync(path, { throwIfNoEntry: false });
    if (entry?.isDirectory()) {
      readdirSync(path)
        .filter(name => !IGNORED.test(name))
        .sort()
        .forEach(name => add(join(path, name)));
    } else if (entry?.isFile()) {
      hash.update(`${path}\0${entry.size}\0`).update(readFileSync(path));
    }
  };
  paths.forEach(add);
  return hash.digest('hex');
}
