import type { Plan } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { creationStem } from '../../git/branchStem';
import { closeTwins } from '../../pullRequests/closeTwins';
import { decorate } from '../../pullRequests/decorate';
import {
  mayMergeAutomatically,
  mergeAutomatically,
} from '../../pullRequests/mergeAutomatically';
import type { Outcome } from '../../pullRequests/Outcome';
import {
  proposeFiles,
  rewriteManifest,
  unlessTwinPossible,
} from '../../pullRequests/proposeFiles';
import type { Scope } from '../../registry/Scope';
import { folderEdits } from '../edits/folderEdits';
import { refusal } from '../refusal';
import { pullRequestText } from './pullRequestText';

export type CheckedPlan = Plan & { passed: string[] };

/** Makes Git agree with a plan. Answers nothing when Git has moved on, and the plan has to be made again. */
export async function carryOut(
  plan: CheckedPlan,
  scope: Scope,
  fleet: FleetIndex,
): Promise<Outcome | undefined> {
  if (plan.action === 'refuse') {
    throw refusal(plan.findings);
  }
  const { target, profile, caller } = scope;
  const { config, repository } = target;
  const { host } = repository;
  const { draft, labels, reviewers } = config.pullRequests;
  const autoMerge = mayMergeAutomatically(target, caller);
  const mergeIfAllowed = async (
    branch: string,
    path: string,
  ): Promise<string[]> => {
    const index = repository.listerOf(path);
    const ours = index ? [path, index.path] : [path];
    return autoMerge ? mergeAutomatically(target, branch, ours) : [];
  };

  if (plan.action === 'none') {
    const { proposal } = plan;
    // The run that opened it may have died before it got this far.
    const problems =
      proposal?.requester === caller.name
        ? await mergeIfAllowed(proposal.branch, proposal.path)
        : [];
    return { result: 'unchanged', url: proposal?.url, problems };
  }

  const text = {
    ...pullRequestText(plan, profile, caller.name),
    draft: draft && !autoMerge,
  };
  const proposing = { host, base: config.branch, text, requester: caller.name };

  if (plan.action === 'update') {
    const { branch, number, url, path } = plan.proposal;
    // The text goes first: a run that dies in between is then finished by the next one.
    const rewritten = await rewriteManifest(
      proposing,
      { ...plan.file, path },
      branch,
      () => host.pullRequests.updateBody(number, text.body),
    );
    // It is updated whether or not the index can be read.
    await repository.refresh().catch(() => undefined);
    return rewritten
      ? { result: 'updated', url, problems: await mergeIfAllowed(branch, path) }
      : undefined;
  }

  const known = new Set(
    repository.openPullRequests().map(({ number }) => number),
  );
  const { files } = await folderEdits([plan.file], [], repository);
  const opened = await proposeFiles(
    { ...proposing, files },
    creationStem(plan.ref, profile),
    known,
    branch => rewriteManifest(proposing, plan.file, branch),
  );
  if (!opened) {
    return undefined;
  }
  const { pull } = opened;
  if (!autoMerge) {
    repository.noteOpened(pull, plan.file, caller.name);
  }
  await repository.refresh().catch(unlessTwinPossible(opened));
  const closed = await closeTwins(plan.ref, scope, fleet);
  // Another replica may have closed ours already, so it also counts if a lower number is open.
  const beaten = fleet
    .claimants(plan.ref)
    .some(
      ({ ref, proposals }) =>
        ref.target === plan.ref.target &&
        proposals.some(({ number }) => number < pull.number),
    );
  if (beaten || closed.includes(pull.number)) {
    return undefined;
  }
  const problems = [
    ...(await decorate(host.pullRequests, pull, { labels, reviewers })),
    ...(await mergeIfAllowed(pull.branch, plan.file.path)),
  ];
  return { result: 'created', url: pull.url, problems };
}
