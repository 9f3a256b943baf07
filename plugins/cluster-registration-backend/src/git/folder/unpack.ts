import { ServiceUnavailableError } from '@backstage/errors';
import type {
  Folder,
  GitFile,
  GitRepository,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { Parser, type ReadEntry } from 'tar';
import { MAX_FILE_BYTES } from '../files';
import { MODES, type GitObject, startObject } from './objectIds';

export type Unpacked = GitObject & Omit<GitFile, 'blob'>;

/** Hashes every file of a folder as the archive streams by, and keeps the bytes of the wanted ones. */
export async function unpack(
  repository: GitRepository,
  { commit, path: folder }: Folder,
  isWanted: (path: string) => boolean,
): Promise<Map<string, Unpacked>> {
  const files = new Map<string, Unpacked>();
  const onReadEntry = (entry: ReadEntry): void => {
    const path = entry.path.slice(entry.path.indexOf('/') + 1);
    if (entry.type === 'Directory' || !path.startsWith(folder)) {
      entry.resume();
      return;
    }
    // Git stores a link as a blob that holds its target.
    const link =
      entry.type === 'SymbolicLink'
        ? Buffer.from(entry.linkpath ?? '')
        : undefined;
    const fileMode = (entry.mode ?? 0) & 0o100 ? MODES.executable : MODES.file;
    const hash = startObject('blob', link?.length ?? entry.size, commit).update(
      link ?? '',
    );
    const oversized = entry.size > MAX_FILE_BYTES;
    const keep = isWanted(path) && !oversized;
    const chunks: Uint8Array[] = link ? [link] : [];
    entry.on('end', () =>
      files.set(path, {
        mode: link ? MODES.link : fileMode,
        id: hash.digest('hex'),
        bytes: Buffer.concat(chunks),
        ...(link && { opaque: 'link' }),
        ...(oversized && { opaque: 'oversized' }),
      }),
    );
    entry.on('data', chunk => {
      hash.update(chunk);
      if (keep) {
        chunks.push(chunk);
      }
    });
  };

  // Entries are consumed as they come, so the parser never needs to hold us back.
  let damage: Error | undefined;
  const parser = new Parser({ onReadEntry });
  parser.on('error', (error: Error) => (damage ??= error));
  for await (const chunk of repository.archive(commit, folder)) {
    parser.write(Buffer.from(chunk));
  }
  parser.end();
  if (damage) {
    throw new ServiceUnavailableError(
      `The archive of ${repository.url} at ${commit} is damaged: ${damage.message}. Try again, and check any proxy before the Git host.`,
    );
  }
  return files;
}
