import type {
  PullRequestLink,
  RequestResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { noop } from 'lodash';
import { closeIfUnedited, findConflict } from './conflicts';
import { decorate } from './decorate';
import { closeDuplicates, isDuplicate } from './duplicates';
import { mayMergeAutomatically, mergeIfAllowed } from './mergeIfAllowed';
import { openOnFreeBranch } from './openOnFreeBranch';
import { holdsContent, rewriteManifest } from './ownCommits';
import type {
  PullRequestContent,
  PullRequestProposal,
} from './PullRequestProposal';

type PullRequestResult = {
  /** `outdated` when Git has moved on, and the plan has to be made again. */
  result: RequestResponse['result'] | 'outdated';
  pullRequest?: PullRequestLink;
  /** What the requester should know, though it stopped nothing. */
  warnings: string[];
};

const OUTDATED: PullRequestResult = { result: 'outdated', warnings: [] };

async function create(
  proposal: PullRequestProposal,
  content: PullRequestContent,
): Promise<PullRequestResult> {
  const { config, repository } = proposal.target;
  const opened = await openOnFreeBranch(proposal, content);
  if (!opened || (await isDuplicate(proposal, opened))) {
    return OUTDATED;
  }
  const { pull } = opened;
  const warnings = [
    ...(await decorate(
      repository.host.pullRequests,
      pull,
      config.pullRequests,
    )),
    ...(await mergeIfAllowed(proposal, pull)),
  ];
  return { result: 'created', pullRequest: pull, warnings };
}

/**
 * The one way to open, update or close a pull request. However often it is
 * called, from however many replicas, and wherever a run dies, a proposal ends
 * in one open pull request. No commit of a person is ever lost.
 */
export async function ensurePullRequest(
  proposal: PullRequestProposal,
): Promise<PullRequestResult> {
  const { target, caller, content, newResource } = proposal;
  const open = await closeDuplicates(proposal);
  if (open === 'lost') {
    return OUTDATED;
  }
  if (!open) {
    return content
      ? create(proposal, content)
      : { result: 'unchanged', warnings: [] };
  }

  const conflicting = await findConflict(proposal, open);
  if (conflicting && (await closeIfUnedited(proposal, conflicting))) {
    // A new resource was checked as a rerun, so its replacement needs a plan of its own.
    const next =
      content && !newResource ? await create(proposal, content) : OUTDATED;
    const why = newResource?.isMoved
      ? 'had the file at another path'
      : 'no longer fitted the base branch';
    const replaced = `${open.url} ${why}, so it was closed and replaced.`;
    return { ...next, warnings: [replaced, ...next.warnings] };
  }
  if (conflicting && !newResource) {
    const warning = `${open.url} no longer fits the base branch. Mend it, or close it and ask again.`;
    return { result: 'unchanged', pullRequest: open, warnings: [warning] };
  }

  if (content && newResource) {
    // The text goes first: a run that dies in between is then finished by the next one.
    const rewritten = await rewriteManifest(
      proposal,
      content,
      open.branch,
      () =>
        target.repository.host.pullRequests.updateBody(
          open.number,
          content.body,
        ),
    );
    // It is updated whether or not the index can be read.
    await target.repository.refresh().catch(noop);
    return rewritten
      ? {
          result: 'updated',
          pullRequest: open,
          warnings: await mergeIfAllowed(proposal, open),
        }
      : OUTDATED;
  }

  // The run that opened it may have died before it asked for the merge.
  const mayMerge =
    mayMergeAutomatically(proposal) &&
    ('headCommit' in open
      ? await holdsContent(proposal, open.headCommit)
      : open.requester === caller.name);
  const warnings = mayMerge ? await mergeIfAllowed(proposal, open) : [];
  return { result: 'unchanged', pullRequest: open, warnings };
}
