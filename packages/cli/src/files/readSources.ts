import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CliError, EXIT } from '../CliError';

export type Source = { file: string; bytes: Uint8Array };

export const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(entry => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        return filesIn(path);
      }
      return MANIFEST_FILE.test(entry.name) ? [path] : [];
    });
}

/** Reads a file, the manifests under a folder, or standard input for `-`. */
export function readSources(path: string): Source[] {
  try {
    if (path === '-') {
      return [{ file: '(standard input)', bytes: readFileSync(0) }];
    }
    const files = statSync(path).isDirectory() ? filesIn(path) : [path];
    return files.map(file => ({ file, bytes: readFileSync(file) }));
  } catch (error) {
    const {
      code,
      message,
      path: failed = path,
    } = error as NodeJS.ErrnoException;
    throw new CliError(
      EXIT.usage,
      code === 'ENOENT'
        ? `There is no file or folder ${failed}.`
        : `Cannot read ${failed}: ${message}`,
    );
  }
}
