import { YAML_LIMITS } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { closeSync, openSync, readSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { usageError } from '../CliError';

export type Source = {
  file: string;
  /** Of a file over the size limit, only a little more than the limit. */
  bytes: Uint8Array;
  /** Whether it turned up in a folder, where it may well be someone else's. */
  discovered?: boolean;
};

export const MANIFEST_FILE = /\.(?:ya?ml|json)$|(?:^|\/)Kustomization$/i;

const chunk = Buffer.alloc(64 * 1024);

function readUpToLimit(descriptor: number): Buffer {
  const chunks: Buffer[] = [];
  for (
    let size = 0, count = 1;
    count > 0 && size <= YAML_LIMITS.size;
    size += count
  ) {
    count = readSync(descriptor, chunk);
    chunks.push(Buffer.from(chunk.subarray(0, count)));
  }
  return Buffer.concat(chunks);
}

function explainingFailure<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const known: Record<string, string> = {
      ENOENT: `There is no file or folder ${path}.`,
      EISDIR: `${path} is a folder, where a file is expected.`,
    };
    throw usageError(known[code ?? ''] ?? `Cannot read ${path}: ${message}`);
  }
}

/** Reads a file, or standard input for `-`. */
export function readSource(path: string): Source {
  return explainingFailure(path, () => {
    if (path === '-') {
      return { file: '(standard input)', bytes: readUpToLimit(0) };
    }
    const descriptor = openSync(path, 'r');
    try {
      return { file: path, bytes: readUpToLimit(descriptor) };
    } finally {
      closeSync(descriptor);
    }
  });
}

function isKind(path: string, kind: 'isFile' | 'isDirectory'): boolean {
  try {
    return statSync(path)[kind]();
  } catch {
    return false;
  }
}

export function isFolder(path: string): boolean {
  return path !== '-' && isKind(path, 'isDirectory');
}

/** Links to folders are not followed, as they can loop. */
function filesIn(folder: string, isExcluded: Filter): string[] {
  return explainingFailure(folder, () =>
    readdirSync(folder, { withFileTypes: true }),
  )
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(entry => {
      const path = join(folder, entry.name);
      if (isExcluded(path)) {
        return [];
      }
      if (entry.isDirectory()) {
        return filesIn(path, isExcluded);
      }
      const isFile = entry.isFile() || isKind(path, 'isFile');
      return isFile && MANIFEST_FILE.test(entry.name) ? [path] : [];
    });
}

export type Filter = (path: string) => boolean;

/** Reads a file, or the YAML and JSON files under a folder. */
export function readSources(
  path: string,
  isExcluded: Filter = () => false,
): Source[] {
  if (!isFolder(path)) {
    return isExcluded(path) ? [] : [readSource(path)];
  }
  return filesIn(path, isExcluded).map(file => ({
    ...readSource(file),
    discovered: true,
  }));
}
