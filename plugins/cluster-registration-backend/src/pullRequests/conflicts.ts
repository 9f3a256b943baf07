import {
  type Proposal,
  entryConflicts,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { readEach } from '../git/files';
import { readFiles } from '../git/readFiles';
import { lastRequester } from '../git/requesterTrailer';
import { mayMergeAutomatically } from './mergeIfAllowed';
import type { PullRequestProposal } from './PullRequestProposal';

// Each file costs a call.
const MAX_TRACED_FILES = 100;

/**
 * Gives the pull request if it conflicts with the base or was stranded by a
 * force-push, which no commit on its branch could mend.
 * For a new resource the kustomization's lines decide, not
 * `mergeabilityOf`: all new resources share that file, and after each merge a
 * host's answer may be unknown for all of them until it has checked.
 */
export async function findConflict(
  proposal: PullRequestProposal,
  open: Proposal | PullRequest,
): Promise<PullRequest | undefined> {
  const {
    target: { config, repository },
    caller,
    newResource,
  } = proposal;
  const { headCommit, host, pulls } = repository;
  const mayReplace =
    'headCommit' in open ||
    (open.requester === caller.name && newResource?.isReplaceable());
  if (
    mayReplace &&
    (newResource?.isMoved || pulls.ownBranchOf(open.number)?.stranded)
  ) {
    return pulls.all().find(({ number }) => number === open.number);
  }
  // Where the host cannot update a branch without force, a new one takes its place. That would cost people their reviews.
  if (
    mayReplace &&
    !host.pullRequests.updateBranch &&
    mayMergeAutomatically(proposal)
  ) {
    const listed = pulls.all().find(({ number }) => number === open.number);
    if (
      listed &&
      (await host.pullRequests.mergeabilityOf(listed)) === 'behind'
    ) {
      return listed;
    }
  }
  if ('headCommit' in open) {
    const merge = await host.pullRequests.mergeabilityOf(open);
    return merge === 'conflict' ? open : undefined;
  }
  const lister = repository.listerOf(open.path);
  if (!lister || !headCommit || !mayReplace) {
    return undefined;
  }
  const pull = await host.pullRequests.findByBranch(config.branch, open.branch);
  if (pull?.number !== open.number) {
    return undefined;
  }
  const [branchText, baseText] = await Promise.all(
    [pull.headCommit, headCommit].map(async commit => {
      const files = await readFiles(host.repository, commit, [lister.path]);
      return Buffer.from(files.get(lister.path)?.bytes ?? []).toString();
    }),
  );
  return entryConflicts(branchText, baseText, lister.entry) ? pull : undefined;
}

/** A pull request that holds a person's work is left to that person. Says whether it was closed. */
export async function closeIfUnedited(
  { target, caller }: PullRequestProposal,
  pull: PullRequest,
): Promise<boolean> {
  const { repository, pullRequests } = target.repository.host;
  const own = target.repository.pulls.ownBranchOf(pull.number);
  // The host counts what the base branch lost among a stranded one's changes.
  const paths = await pullRequests.changedPaths(
    own?.stranded ? { ...pull, baseCommit: own.forkPoint } : pull,
  );
  if (paths.length > MAX_TRACED_FILES) {
    return false;
  }
  const requesters = await readEach(paths, path =>
    lastRequester(repository, pull.headCommit, path),
  );
  if (paths.some(path => requesters.get(path) !== caller.name)) {
    return false;
  }
  await pullRequests.close(pull.number);
  return true;
}
