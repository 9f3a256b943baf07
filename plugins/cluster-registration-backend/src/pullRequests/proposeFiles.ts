import { ServiceUnavailableError } from '@backstage/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  Commit,
  GitHost,
  NewPullRequest,
  PullRequest,
} from '../git/GitHost';
import { readFiles } from '../git/readFiles';
import { withRequester, lastRequester } from '../git/requesterTrailer';

export type Proposing = {
  host: GitHost;
  base: string;
  files: Commit['files'];
  text: NewPullRequest;
  requester: string;
};

export type Opened = {
  pull: PullRequest;
  /** The branch was no lock this time, so another run may have opened a pull request first. */
  mayBeTwin: boolean;
};

// Long enough for another replica to get from its new branch to its pull request.
const PATIENCE_MS = 5_000;

/**
 * Replaces the manifest on a branch, if its last commit is this requester's.
 *
 * @param beforeCommit - runs once that is certain
 */
export async function rewriteManifest(
  { host, text, requester }: Omit<Proposing, 'files'>,
  file: { path: string; content: string },
  branch: string,
  beforeCommit?: () => Promise<void>,
): Promise<boolean> {
  const head = await host.repository.headOf(branch);
  if (!head) {
    return false;
  }
  const [files, committedFor] = await Promise.all([
    readFiles(host.repository, head, [file.path]),
    lastRequester(host.repository, head, file.path),
  ]);
  const current = files.get(file.path);
  if (!current || committedFor !== requester) {
    return false;
  }
  await beforeCommit?.();
  // A host would make an empty commit of identical content.
  if (Buffer.from(file.content).equals(current.bytes)) {
    return true;
  }
  const result = await host.repository.commit({
    branch,
    message: withRequester(text.title, requester),
    files: [{ ...file, replaces: current.blob }],
  });
  return result === 'committed';
}

async function pullRequestAppears(
  { host, base }: Proposing,
  branch: string,
): Promise<boolean> {
  for (
    const end = Date.now() + PATIENCE_MS;
    Date.now() < end;
    await sleep(250)
  ) {
    if (await host.pullRequests.findByBranch(base, branch)) {
      return true;
    }
  }
  return false;
}

/**
 * Opens a pull request with new files. Branch names follow from the stem, so
 * creating the branch is a lock between replicas. Returns nothing if another
 * request got there first, and the plan has to be made again.
 *
 * @param known - the pull requests that were open, and no obstacle, when the plan was made
 * @param resume - whether a branch that a dead run left behind now holds these files
 */
export async function proposeFiles(
  proposing: Proposing,
  stem: string,
  known: Set<number>,
  resume: (branch: string) => Promise<boolean>,
): Promise<Opened | undefined> {
  const { host, base, files, text, requester } = proposing;
  const startedAt = Date.now();
  for (let counter = 1; ; counter++) {
    // A full stop, as a name may itself end in a hyphen and a number.
    const branch = counter === 1 ? stem : `${stem}.${counter}`;
    const earlier = await host.pullRequests.findByBranch(base, branch);
    if (earlier?.open && !known.has(earlier.number)) {
      return undefined;
    }
    if (earlier) {
      continue;
    }

    const message = withRequester(text.title, requester);
    if (
      (await host.repository.commit({
        branch,
        createFrom: base,
        message,
        files,
      })) === 'conflict'
    ) {
      const baseMovedOn = !(await host.repository.headOf(branch));
      if (baseMovedOn || (await pullRequestAppears(proposing, branch))) {
        return undefined;
      }
      // A run died before opening its pull request. Finish it if it was this requester's.
      if (
        (await host.repository.knowsBranch?.(branch)) === false ||
        !(await resume(branch))
      ) {
        continue;
      }
    }
    const pull = await host.pullRequests.open(base, branch, text);
    // Either we took another run for dead, or one had time to take us for dead.
    return pull && { pull, mayBeTwin: Date.now() - startedAt >= PATIENCE_MS };
  }
}

/** For `catch`, on the read that looks for a twin. Success is reported without that read only if there can be none. */
export function unlessTwinPossible({
  pull,
  mayBeTwin,
}: Opened): (error: Error) => undefined {
  return error => {
    if (mayBeTwin) {
      throw new ServiceUnavailableError(
        `${pull.url} is open, but may repeat an earlier pull request. Ask again to settle that. ${error.message}`,
      );
    }
    return undefined;
  };
}
