import type { Proposal } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { PullRequestProposal } from './PullRequestProposal';

export function mayMergeAutomatically({
  target,
  caller,
}: PullRequestProposal): boolean {
  return target.config.pullRequests.autoMergeFor.some(
    subject => subject === caller.identity.serviceSubject,
  );
}

function ownPaths({
  target,
  content,
  newResource,
}: PullRequestProposal): (string | undefined)[] {
  const path = newResource?.file.path;
  return path
    ? [path, target.repository.listerOf(path)?.path]
    : (content?.files ?? []).map(file => file.path);
}

/** Hands a pull request to the host's own merge rules. Returns a sentence if that should have happened, and did not. */
export async function mergeIfAllowed(
  proposal: PullRequestProposal,
  link: PullRequest | Proposal,
): Promise<string[]> {
  const { config, repository } = proposal.target;
  const { pullRequests } = repository.host;
  if (!mayMergeAutomatically(proposal)) {
    return [];
  }
  try {
    // A host's lists lag, so they say neither whether it is open nor what its last commit is.
    const known =
      'headCommit' in link
        ? link
        : (repository.pulls
            .all()
            .find(({ number }) => number === link.number) ??
          (await pullRequests.findByBranch(config.branch, link.branch)));
    if (!known) {
      throw new Error(`The host does not list ${link.url}. Ask again.`);
    }
    const tip = await repository.host.repository.headOf(link.branch);
    const pull = { ...known, headCommit: tip ?? known.headCommit };
    if (repository.pulls.hasHazard(pull.number)) {
      return ['It is not merged automatically. Its description says why.'];
    }
    const ours = new Set(ownPaths(proposal));
    if ((await pullRequests.changedPaths(pull)).some(path => !ours.has(path))) {
      return [
        'It is not merged automatically, as someone added other files to it.',
      ];
    }
    await pullRequests.enableAutoMerge(pull, config.pullRequests.mergeMethod);
    return [];
  } catch (error) {
    return [`It is not merged automatically. ${(error as Error).message}`];
  }
}
