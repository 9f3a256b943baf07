import {
  type Proposal,
  entryConflicts,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFiles } from '../git/readFiles';
import type { Target } from '../registry/Target';
import { closeToReplace } from './closeToReplace';

/**
 * Makes way for a fresh proposal if this one's kustomization entry conflicts
 * with the base. The lines decide, not `mergeabilityOf`: all new resources share
 * this file, and after each merge a host's answer may be unknown for all of
 * them until it has checked.
 */
export async function closeIfConflicting(
  proposal: Proposal,
  { config, repository }: Target,
): Promise<boolean> {
  const { headCommit, host } = repository;
  const index = repository.listerOf(proposal.path);
  const pull =
    index &&
    (await host.pullRequests.findByBranch(config.branch, proposal.branch));
  if (
    !index ||
    !headCommit ||
    !proposal.requester ||
    pull?.number !== proposal.number
  ) {
    return false;
  }
  const [branchText, baseText] = await Promise.all(
    [pull.headCommit, headCommit].map(async commit => {
      const file = (await readFiles(host.repository, commit, [index.path])).get(
        index.path,
      );
      return Buffer.from(file?.bytes ?? []).toString();
    }),
  );
  return (
    entryConflicts(branchText, baseText, index.entry) &&
    closeToReplace(host, pull, proposal.requester)
  );
}
