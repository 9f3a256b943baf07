import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { usageError } from '../CliError';
import {
  type Filter,
  MANIFEST_FILE,
  type Source,
  isFolder,
  readSources,
} from '../files/readSources';

function git(folder: string, args: string[], input?: string): Buffer {
  return execFileSync('git', ['-C', folder, ...args], {
    input,
    maxBuffer: Infinity,
    stdio: 'pipe',
  });
}

/** Every manifest of the repository at a ref, since a file may have moved. */
function readRef(ref: string, folder: string, isExcluded: Filter): Source[] {
  const up = git(folder, ['rev-parse', '--show-cdup']).toString().trim();
  const blobs = git(folder, [
    'ls-tree',
    '-rz',
    '--full-tree',
    '--end-of-options',
    ref,
  ])
    .toString()
    .split('\0')
    .flatMap(entry => {
      const [, blob, path] = entry.match(/^100\d+ blob (\w+)\t(.*)$/s) ?? [];
      return blob && MANIFEST_FILE.test(path)
        ? [{ blob, file: join(folder, up, path) }]
        : [];
    })
    .filter(({ file }) => !isExcluded(file));

  // Each answer is "<blob> blob <size>", a newline, the content and a newline.
  const output = git(
    folder,
    ['cat-file', '--batch'],
    blobs.map(({ blob }) => `${blob}\n`).join(''),
  );
  let offset = 0;
  return blobs.map(({ file }) => {
    const start = output.indexOf('\n', offset) + 1;
    const end =
      start + Number(output.toString('utf8', offset, start).split(' ')[2]);
    offset = end + 1;
    return { file, bytes: output.subarray(start, end), discovered: true };
  });
}

/** Reads `--base`: a file, a folder, or else a ref of the repository that holds `checkedPath`. */
export function readBase(
  base: string,
  checkedPath: string,
  isExcluded: Filter,
): Source[] {
  if (existsSync(base)) {
    return readSources(base, isExcluded);
  }
  const folder = isFolder(checkedPath) ? checkedPath : dirname(checkedPath);
  try {
    return readRef(base, folder, isExcluded);
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: Buffer };
    throw usageError(
      `--base ${JSON.stringify(base)} is neither a file nor a Git ref (${stderr?.toString().trim() || message}). In a shallow clone, fetch the ref first.`,
    );
  }
}
