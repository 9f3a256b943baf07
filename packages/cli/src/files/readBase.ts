import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { CliError, EXIT } from '../CliError';
import { MANIFEST_FILE, type Source, readSources } from './readSources';

function git(folder: string, args: string[], input?: string): Buffer {
  return execFileSync('git', ['-C', folder, ...args], {
    input,
    maxBuffer: Infinity,
    stdio: 'pipe',
  });
}

/** Every manifest of the repository at a ref, since a file may have moved. */
function readRef(ref: string, folder: string): Source[] {
  const blobs = git(folder, [
    'ls-tree',
    '-r',
    '-z',
    '--full-tree',
    '--end-of-options',
    ref,
  ])
    .toString()
    .split('\0')
    .flatMap(entry => {
      const [, blob, file] = entry.match(/^\d+ blob (\w+)\t(.*)$/s) ?? [];
      return blob && MANIFEST_FILE.test(file) ? [{ blob, file }] : [];
    });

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
    return { file: `${ref}:${file}`, bytes: output.subarray(start, end) };
  });
}

/** Reads `--base`: a file, a folder, or else a ref of the repository that holds `checkedPath`. */
export function readBase(base: string, checkedPath: string): Source[] {
  if (existsSync(base)) {
    return readSources(base);
  }
  const isFolder =
    existsSync(checkedPath) && statSync(checkedPath).isDirectory();
  try {
    return readRef(base, isFolder ? checkedPath : dirname(checkedPath));
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: Buffer };
    throw new CliError(
      EXIT.usage,
      `--base ${base} is neither a file nor a Git ref: ${stderr?.toString().trim() || message}`,
    );
  }
}
