import { ServiceUnavailableError } from '@backstage/errors';
import type {
  Commit,
  GitFile,
  GitRepository,
  Oversized,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import pLimit from 'p-limit';

/** The YAML reader refuses more. */
export const MAX_FILE_BYTES = 8 * 1024 * 1024;

const PARALLEL_READS = 8;

export function oversizedFile(
  repository: string,
  { path, blob }: { path: string; blob: string },
  oversized: Oversized,
): GitFile {
  if (oversized === 'throw') {
    throw new ServiceUnavailableError(
      `${path} in ${repository} is too large to read. Split it into files below ${MAX_FILE_BYTES / 1024 / 1024} MiB.`,
    );
  }
  return { blob, bytes: new Uint8Array(), opaque: 'oversized' };
}

export function submoduleAt(commit: string): GitFile {
  return { blob: commit, bytes: new Uint8Array(), opaque: 'submodule' };
}

/** For the hosts that serve one file to a call. */
export async function readEach<T>(
  paths: string[],
  read: (path: string) => Promise<T | undefined>,
): Promise<Map<string, T>> {
  const limit = pLimit(PARALLEL_READS);
  const files = await Promise.all(paths.map(path => limit(read, path))).finally(
    limit.clearQueue,
  );
  return new Map(
    paths.flatMap((path, index) => {
      const file = files[index];
      return file ? [[path, file] as const] : [];
    }),
  );
}

/** Whether each file to create is absent, and each one to replace is the expected blob. */
export function areAsExpected(
  files: Commit['files'],
  found: Map<string, GitFile>,
): boolean {
  return files.every(
    ({ path, replaces }) => found.get(path)?.blob === replaces,
  );
}

/** Gitea and GitLab use the same words. */
export function operationOn({
  content,
  replaces,
}: Commit['files'][number]): 'create' | 'update' | 'delete' {
  if (content === undefined) {
    return 'delete';
  }
  return replaces ? 'update' : 'create';
}

export function missingBranch(repository: string, branch: string): Error {
  return new ServiceUnavailableError(
    `${repository} has no branch '${branch}'. Create it, or correct the target's branch.`,
  );
}

/** Answers nothing when the branch to add to is gone. */
export async function parentOf(
  repository: GitRepository,
  { branch, createFrom }: Commit,
): Promise<string | undefined> {
  const parent = await repository.headOf(createFrom ?? branch);
  if (!parent && createFrom) {
    throw missingBranch(repository.url, createFrom);
  }
  return parent;
}

/** A host's own rules refuse a commit with the same codes as a lost race, so the branch has to tell. */
export async function lostRace(
  repository: GitRepository,
  { branch, createFrom }: Commit,
  parent: string,
): Promise<boolean> {
  return (
    (await repository.headOf(branch)) !== (createFrom ? undefined : parent)
  );
}
