import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  avoiding,
  counterOf,
  withCounter,
  withPrefix,
  withoutCounter,
} from '../git/branchNames';
import { hasStatus } from '../git/http/HostError';
import { LATEST_PULLS } from '../git/pullRequests';
import { branchInTheWay } from './branchInTheWay';
import { mayMergeAutomatically } from './mergeIfAllowed';
import { holdsContent, rewriteManifest } from './ownCommits';
import type {
  PullRequestContent,
  PullRequestProposal,
} from './PullRequestProposal';
import { wordingOf } from './wording';

export type Opened = {
  pull: PullRequest;
  /** False if another replica may have opened one too: the host shares a branch, a wait may have run out, or two leaps may differ. */
  wasLocked: boolean;
};

// Long enough for another replica to get from its new branch to its pull request.
const MAX_WAIT_MS = 5_000;

/** The counters below this are tried one by one. */
const FIRST_LEAP = 3;

/**
 * A counter that no pull request has used, however often the name was. It is above every
 * pull request's number, so the next leap is above it too. Nothing if a namesake is new.
 */
async function leap(
  { target: { repository }, newResource }: PullRequestProposal,
  name: string,
): Promise<number | undefined> {
  const pulls = (
    await repository.host.pullRequests.listLatest('created', LATEST_PULLS)
  ).map(({ pull }) => pull);
  const namesakes = pulls.filter(
    ({ branch, fromFork }) => !fromFork && withoutCounter(branch) === name,
  );
  if (
    namesakes.some(
      ({ open, number }) => open && !newResource?.known.has(number),
    )
  ) {
    return undefined;
  }
  return (
    Math.max(
      FIRST_LEAP - 1,
      ...pulls.map(({ number }) => number),
      ...namesakes.map(({ branch }) => counterOf(branch)),
    ) + 1
  );
}

async function appears(find: () => Promise<unknown>): Promise<boolean> {
  for (
    const end = Date.now() + MAX_WAIT_MS;
    Date.now() < end;
    await sleep(250)
  ) {
    if (await find()) {
      return true;
    }
  }
  return false;
}

/**
 * Commits to a branch that no earlier pull request used, and opens one.
 * Branch names follow from the intent, so creating the branch is a lock between
 * replicas. Answers nothing if another request got there first.
 */
export async function openOnFreeBranch(
  proposal: PullRequestProposal,
  content: PullRequestContent,
  name: string = withPrefix(proposal.target.config, proposal.branchName),
): Promise<Opened | undefined> {
  const { target, caller, newResource } = proposal;
  const { repository, pullRequests } = target.repository.host;
  const { body, files } = content;
  const base = target.config.branch;
  const { title, message } = wordingOf(
    target.config.pullRequests,
    content.title,
    caller.name,
  );
  const draft =
    target.config.pullRequests.draft && !mayMergeAutomatically(proposal);
  const resume = async (branch: string): Promise<boolean> =>
    newResource
      ? rewriteManifest(proposal, content, branch)
      : holdsContent(proposal, await repository.headOf(branch));

  const startedAt = Date.now();
  for (let next = 1, turn = 1; ; turn++) {
    const counter = turn === FIRST_LEAP ? await leap(proposal, name) : next;
    if (!counter) {
      return undefined;
    }
    next = counter + 1;
    const branch = withCounter(name, counter);
    const find = (): Promise<PullRequest | undefined> =>
      pullRequests.findByBranch(base, branch);
    const earlier = turn === FIRST_LEAP ? undefined : await find();
    if (earlier?.open && !newResource?.known.has(earlier.number)) {
      return undefined;
    }
    if (earlier) {
      continue;
    }

    const commit = { branch, createFrom: base, message, files };
    const result = await repository.commit(commit).catch(async error => {
      const inTheWay =
        hasStatus(error, 400, 409, 422, 500) &&
        (await branchInTheWay(repository, branch));
      if (!inTheWay) {
        throw error;
      }
      return { inTheWay };
    });
    if (typeof result === 'object') {
      return openOnFreeBranch(
        proposal,
        content,
        avoiding(result.inTheWay, name),
      );
    }
    if (result === 'conflict') {
      const baseMovedOn = !(await repository.headOf(branch));
      if (baseMovedOn || (await appears(find))) {
        return undefined;
      }
      // A run died before opening its pull request. Finish it if it was this caller's.
      const isUsable = (await repository.knowsBranch?.(branch)) ?? true;
      if (!isUsable || !(await resume(branch))) {
        continue;
      }
    }
    const pull = await pullRequests.open(base, branch, { title, body, draft });
    const wasLocked =
      !repository.sharesNewBranches &&
      turn < FIRST_LEAP &&
      Date.now() - startedAt < MAX_WAIT_MS;
    return pull && { pull, wasLocked };
  }
}
