import { readEach } from '../git/files';
import type { GitHost, PullRequest } from '../git/GitHost';
import { lastRequester } from '../git/requesterTrailer';

// Each file costs a call.
const MAX_TRACED_FILES = 100;

/**
 * Closes a pull request that is in conflict, so that it can be proposed afresh:
 * no commit on its branch could mend that. One that holds a person's work is
 * left to that person. Says whether it was closed.
 */
export async function closeToReplace(
  host: GitHost,
  pull: PullRequest,
  requester: string,
): Promise<boolean> {
  const paths = await host.pullRequests.changedPaths(pull);
  if (paths.length > MAX_TRACED_FILES) {
    return false;
  }
  const requesters = await readEach(paths, path =>
    lastRequester(host.repository, pull.headCommit, path),
  );
  if (paths.some(path => requesters.get(path) !== requester)) {
    return false;
  }
  await host.pullRequests.close(pull.number);
  return true;
}

export function replacedNote({ url }: { url: string }): string {
  return `${url} conflicted with a later merge, so it was closed and replaced.`;
}
