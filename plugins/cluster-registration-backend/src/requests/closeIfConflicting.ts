import {
  type Proposal,
  entryConflicts,
  findKustomization,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Target } from '../fleet/FleetIndex';
import { requesterIn } from '../git/requesterTrailer';

/**
 * Closes a pull request whose kustomization entry conflicts with the base, so
 * that it can be proposed afresh: no commit on its branch could mend that. One
 * that holds a person's work is left to that person.
 */
export async function closeIfConflicting(
  proposal: Proposal,
  { config, repository }: Target,
): Promise<boolean> {
  const { headCommit, host } = repository;
  const index = findKustomization(proposal.path, path =>
    repository.hasFile(path),
  );
  const pull =
    index && (await host.findPullRequest(config.branch, proposal.branch));
  if (!index || !headCommit || pull?.number !== proposal.number) {
    return false;
  }
  const [branchText, baseText] = await Promise.all(
    [pull.headCommit, headCommit].map(async commit => {
      const file = (await host.readFiles(commit, [index.path])).get(index.path);
      return Buffer.from(file?.bytes ?? []).toString();
    }),
  );
  if (!entryConflicts(branchText, baseText, index.entry)) {
    return false;
  }
  const [paths, message] = await Promise.all([
    host.changedPaths(pull),
    host.lastCommitMessage(pull.headCommit, index.path),
  ]);
  if (paths.length > 2 || requesterIn(message) !== proposal.requester) {
    return false;
  }
  await host.closePullRequest(pull.number);
  return true;
}
