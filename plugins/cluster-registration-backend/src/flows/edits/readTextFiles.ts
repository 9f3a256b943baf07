import { ConflictError, ServiceUnavailableError } from '@backstage/errors';
import type { GitFile } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { isUtf8 } from 'node:buffer';
import { type Blob, readBlobs } from '../../git/readBlobs';
import { readFiles } from '../../git/readFiles';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';

/** Its text is absent unless it is UTF-8: any other byte would be altered on its way back. */
export type TextFile = { blob: string; text: string | undefined };

export type EditableFile = { blob: string; text: string };

function asText({ blob, bytes }: GitFile): TextFile {
  return {
    blob,
    text: isUtf8(bytes) ? Buffer.from(bytes).toString() : undefined,
  };
}

/** Reads files at the commit that the index has, with their byte order marks. Leaves out those that do not exist. */
export async function readTextFiles(
  { headCommit, host }: Pick<RepositoryIndex, 'headCommit' | 'host'>,
  blobs: Blob[],
): Promise<Map<string, TextFile>> {
  if (!headCommit) {
    throw new ServiceUnavailableError(
      `${host.repository.url} has not been read yet. Try again.`,
    );
  }
  const files = await readBlobs(host.repository, blobs, paths =>
    readFiles(host.repository, headCommit, paths),
  );
  return new Map(Array.from(files, ([path, file]) => [path, asText(file)]));
}

function editable(
  file: TextFile | undefined,
  path: string,
  { host }: RepositoryIndex,
): EditableFile {
  if (file?.text === undefined) {
    throw new ConflictError(
      file
        ? `${path} is not UTF-8, so it cannot be edited safely. Save it as UTF-8.`
        : `${path} is no longer in ${host.repository.url}. Try again.`,
    );
  }
  return { blob: file.blob, text: file.text };
}

/** For a file that the index lists, and that has to be edited. */
export async function readTextFile(
  repository: RepositoryIndex,
  path: string,
): Promise<EditableFile> {
  const files = await readTextFiles(repository, [
    { path, blob: repository.base.blobOf(path) },
  ]);
  return editable(files.get(path), path, repository);
}

/** The same for a kustomization or a patch, which the index keeps. */
export function keptTextFile(
  repository: RepositoryIndex,
  path: string,
): EditableFile {
  const kept = repository.tools.files.get(path);
  if (kept?.opaque) {
    const what = kept.opaque === 'oversized' ? 'too large' : `a ${kept.opaque}`;
    throw new ConflictError(`${path} is ${what}, so it cannot be edited.`);
  }
  return editable(kept && asText(kept), path, repository);
}
