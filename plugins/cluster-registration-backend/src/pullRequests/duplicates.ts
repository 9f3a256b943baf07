import { ServiceUnavailableError } from '@backstage/errors';
import type { Proposal } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { sortBy } from 'lodash';
import { isBranchOf } from '../git/branchNames';
import type { IndexedPull } from '../indexes/repository/PullRequestReader';
import { closeIfUnedited } from './conflicts';
import { mayMergeAutomatically } from './mergeIfAllowed';
import type { Opened } from './openOnFreeBranch';
import type { NewResource, PullRequestProposal } from './PullRequestProposal';

// Gitea lets racing requests open several pull requests, and a run can die
// before it closes its own. The lowest number wins, or the one that was merged.
// Branches stay: duplicates often share one, and a person may have pushed to it.

function onSameBranch(
  { target: { config }, branchName }: PullRequestProposal,
  pulls: PullRequest[],
): PullRequest[] {
  return pulls.filter(
    ({ branch, fromFork }) =>
      !fromFork && isBranchOf(config, branchName, branch),
  );
}

function unreadNamesakes(proposal: PullRequestProposal): IndexedPull[] {
  return proposal.target.repository.pulls
    .unreadRequests()
    .filter(({ pull }) => onSameBranch(proposal, [pull]).length > 0);
}

/** As the index has them, unless the host is asked. The lowest number first. */
async function listByBranch(
  proposal: PullRequestProposal,
): Promise<PullRequest[]> {
  const {
    target: { repository },
    keep,
  } = proposal;
  const pulls = keep
    ? repository.pulls.all().filter(({ number }) => number >= keep)
    : await repository.pullList.read();
  return onSameBranch(proposal, pulls);
}

/** Closes the caller's pull requests that lost the name, and returns their numbers. */
async function closeByName(
  { target: { config, repository }, caller, branchName }: PullRequestProposal,
  { claimants }: NewResource,
): Promise<number[]> {
  const { pullRequests } = repository.host;
  const entries = claimants();
  const proposals = sortBy(
    entries.flatMap(entry => entry.proposals),
    'number',
  );
  const losers = entries.some(({ merged }) => merged)
    ? // Any other is a change to what was merged.
      proposals.filter(({ branch }) => isBranchOf(config, branchName, branch))
    : proposals.filter(({ number }) => number !== proposals[0].number);
  const close = async ({ number }: Proposal): Promise<number[]> => {
    try {
      await pullRequests.close(number);
      return [number];
    } catch (error) {
      // The index can have a merge's file while it still lists its pull request as open.
      const open = await pullRequests.listOpen(config.branch);
      if (open.some(pull => pull.number === number)) {
        throw error;
      }
      return [];
    }
  };
  const own = losers.filter(({ requester }) => requester === caller.name);
  return (await Promise.all(own.map(close))).flat();
}

/** Returns the open pull request that the proposal has to be compared with. */
export async function closeDuplicates(
  proposal: PullRequestProposal,
): Promise<Proposal | PullRequest | 'lost' | undefined> {
  const { target, newResource, keep } = proposal;
  if (newResource) {
    const [unread] = unreadNamesakes(proposal);
    if (unread) {
      throw new ServiceUnavailableError(
        `${unread.pull.url} may propose this name, and cannot be read. ${unread.problem}`,
      );
    }
    await closeByName(proposal, newResource);
    return newResource.open;
  }
  const [first, ...later] = await listByBranch(proposal);
  for (const pull of later) {
    // On the winner's own branch it holds nothing that the winner lacks.
    await (pull.branch === first.branch
      ? target.repository.host.pullRequests.close(pull.number)
      : closeIfUnedited(proposal, pull));
  }
  // The run that opened it may have died before it saw that it had lost.
  if (
    first &&
    proposal.isOvertaken?.(first.number) &&
    (await closeIfUnedited(proposal, first))
  ) {
    return 'lost';
  }
  return keep ? undefined : first;
}

function mayRepeat(pull: PullRequest, reason: string): Error {
  return new ServiceUnavailableError(
    `${pull.url} is open, but may repeat or contradict an earlier pull request. Ask again to settle that. ${reason}`,
  );
}

/** Whether an edit that wants something else got there first, through any replica. Refreshes the index. */
async function lostToAnother(
  { target: { repository }, isOvertaken }: PullRequestProposal,
  pull: PullRequest,
): Promise<boolean> {
  const known = new Set(repository.pulls.all().map(({ number }) => number));
  await repository.refresh().catch(error => {
    throw mayRepeat(pull, error.message);
  });
  const unread = repository.pulls
    .unreadRequests()
    .find(({ pull: { number } }) => number < pull.number && !known.has(number));
  if (unread) {
    throw mayRepeat(pull, `${unread.pull.url} cannot be read.`);
  }
  return isOvertaken?.(pull.number) ?? false;
}

/** Whether the pull request that was just opened lost a race. If so, it is closed. */
export async function isDuplicate(
  proposal: PullRequestProposal,
  { pull, wasLocked }: Opened,
): Promise<boolean> {
  const {
    target: { repository },
    caller,
    newResource,
  } = proposal;
  // Success is reported without looking only if there can be no duplicate.
  const unlessLocked = (error: Error): never[] => {
    if (!wasLocked) {
      throw mayRepeat(pull, error.message);
    }
    return [];
  };
  const isEarlier = ({ number }: { number: number }): boolean =>
    number < pull.number;

  if (!newResource) {
    const lost =
      (await lostToAnother(proposal, pull)) ||
      onSameBranch(proposal, repository.pulls.all()).some(isEarlier);
    if (lost) {
      await repository.host.pullRequests.close(pull.number);
    }
    return lost;
  }
  if (!mayMergeAutomatically(proposal)) {
    repository.noteOpened(pull, newResource.file, caller.name);
  }
  await repository.refresh().catch(unlessLocked);
  const unread = unreadNamesakes(proposal).find(each => isEarlier(each.pull));
  if (unread) {
    throw mayRepeat(pull, `${unread.pull.url} cannot be read.`);
  }
  const closed = await closeByName(proposal, newResource);
  // Another replica may have closed ours already, so it also counts if a lower number is open.
  return (
    closed.includes(pull.number) ||
    newResource.claimants().some(({ proposals }) => proposals.some(isEarlier))
  );
}
