import { isBranchOf, withoutCounter } from '../git/branchStem';
import type { PullRequest } from '../git/GitHost';
import type { Target } from '../registry/Target';
import { closeToReplace } from './closeToReplace';

/**
 * Closes the later pull requests for the same edits as the one at `url`. A run
 * that lost a race leaves one behind if it dies before it can close it.
 *
 * @param open - by default as the index last read them
 */
export async function closeTwinEdits(
  { repository }: Target,
  url: string,
  requester: string,
  open: PullRequest[] = repository.openPullRequests(),
): Promise<void> {
  const ours = open.filter(({ fromFork }) => !fromFork);
  const winner = ours.find(pull => pull.url === url);
  if (!winner) {
    return;
  }
  const stem = withoutCounter(winner.branch);
  for (const pull of ours) {
    if (pull.number > winner.number && isBranchOf(stem, pull.branch)) {
      // On the winner's own branch it holds nothing that the winner lacks.
      await (pull.branch === winner.branch
        ? repository.host.pullRequests.close(pull.number)
        : closeToReplace(repository.host, pull, requester));
    }
  }
}
