import { setTimeout as sleep } from 'node:timers/promises';
import type { GitHost, PullRequest, PullRequestText } from '../git/GitHost';
import { requesterIn, withRequester } from '../git/requesterTrailer';

export type Proposing = {
  host: GitHost;
  base: string;
  file: { path: string; content: string };
  text: PullRequestText;
  requester: string;
};

// Long enough for another replica to get from its new branch to its pull request.
const PATIENCE_MS = 5_000;

/** Replaces the file on a branch, if its last commit is this requester's. */
export async function rewriteFile(
  { host, file, text, requester }: Proposing,
  branch: string,
): Promise<boolean> {
  const head = await host.headOf(branch);
  if (!head) {
    return false;
  }
  const [files, message] = await Promise.all([
    host.readFiles(head, [file.path]),
    host.lastCommitMessage(head, file.path),
  ]);
  const current = files.get(file.path);
  if (!current || requesterIn(message) !== requester) {
    return false;
  }
  // Gitea would make an empty commit of identical content.
  if (Buffer.from(file.content).equals(current.bytes)) {
    return true;
  }
  const result = await host.commit({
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
    if (await host.findPullRequest(base, branch)) {
      return true;
    }
  }
  return false;
}

/**
 * Opens a pull request that adds a file. Branch names follow from the stem, so
 * creating the branch is a lock between replicas. Returns nothing if another
 * request got there first, and the plan has to be made again.
 *
 * @param isSettled - whether a pull request was known, and no obstacle, when the plan was made
 */
export async function proposeFile(
  proposing: Proposing,
  stem: string,
  isSettled: (pull: PullRequest) => boolean,
): Promise<PullRequest | undefined> {
  const { host, base, file, text, requester } = proposing;
  for (let counter = 1; ; counter++) {
    // A full stop, as a name may itself end in a hyphen and a number.
    const branch = counter === 1 ? stem : `${stem}.${counter}`;
    const earlier = await host.findPullRequest(base, branch);
    if (earlier?.open && !isSettled(earlier)) {
      return undefined;
    }
    if (earlier) {
      continue;
    }

    const message = withRequester(text.title, requester);
    const result = await host.commit({
      branch,
      createFrom: base,
      message,
      files: [file],
    });
    if (result === 'conflict') {
      const baseMovedOn = !(await host.headOf(branch));
      if (baseMovedOn || (await pullRequestAppears(proposing, branch))) {
        return undefined;
      }
      // A run died before opening its pull request. Finish it if it was this requester's.
      if (!(await rewriteFile(proposing, branch))) {
        continue;
      }
    }
    return host.openPullRequest(base, branch, text);
  }
}
