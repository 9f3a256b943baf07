import { readFolder } from './folder/readFolder';
import type { FileCommit, Folder, GitFile, Oversized } from './GitHost';

// Past this the archive is cheaper than a call for each file.
export const MAX_SINGLE_READS = 100;

function folderAround(paths: string[]): string {
  let folder = paths[0].slice(0, paths[0].lastIndexOf('/') + 1);
  for (const path of paths) {
    while (!path.startsWith(folder)) {
      folder = folder.replace(/[^/]*\/$/, '');
    }
  }
  return folder;
}

/** What reads the same way on every host. */
export abstract class HostRepository {
  constructor(readonly repository: string) {}

  abstract listChildren(folder: Folder): Promise<Map<string, string>>;
  abstract listFiles(
    commit: string,
    folder: string,
  ): Promise<Map<string, string>>;
  abstract archive(
    commit: string,
    folder: string,
  ): Promise<AsyncIterable<Uint8Array>>;
  abstract readSingly(
    commit: string,
    paths: string[],
    oversized?: Oversized,
  ): Promise<Map<string, GitFile>>;
  abstract fileHistory(
    commit: string,
    path: string,
    limit: number,
  ): Promise<FileCommit[]>;

  async readFiles(
    commit: string,
    paths: string[],
    oversized: Oversized = 'throw',
  ): Promise<Map<string, GitFile>> {
    if (paths.length <= MAX_SINGLE_READS) {
      return this.readSingly(commit, paths, oversized);
    }
    const wanted = new Set(paths);
    const files = await readFolder(this, commit, folderAround(paths), path =>
      wanted.has(path),
    );
    if (oversized === 'throw') {
      // From the archive an oversized file looks like an empty one.
      const empty = paths.filter(path => files.get(path)?.bytes.length === 0);
      await this.readSingly(commit, empty, oversized);
    }
    return files;
  }

  async lastCommitMessage(
    commit: string,
    path: string,
  ): Promise<string | undefined> {
    return (await this.fileHistory(commit, path, 1))[0]?.message;
  }
}
