import type { Caller } from '../auth/Caller';
import { withoutCounter, withoutPrefix } from '../git/branchNames';
import type { Target } from '../registry/Target';
import type { PullRequestProposal } from './PullRequestProposal';

/** Proposes that an open pull request stays, and that its later duplicates go. */
export function keepOpen(
  { target, url }: { target: Target; url: string },
  caller: Caller,
): PullRequestProposal[] {
  return target.repository.pulls
    .all()
    .filter(pull => pull.url === url && !pull.fromFork)
    .map(({ branch, number }) => ({
      target,
      caller,
      branchName: withoutCounter(withoutPrefix(target.config, branch)),
      refs: [],
      keep: number,
    }));
}
