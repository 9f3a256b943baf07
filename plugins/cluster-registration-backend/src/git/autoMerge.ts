import { ServiceUnavailableError } from '@backstage/errors';
import type {
  GitRepository,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { setTimeout as sleep } from 'node:timers/promises';

export type MergeState = {
  state: 'open' | 'closed' | 'merged';
  headCommit: string;
  draft: boolean;
  /** `wait` when the host is still working out whether it can be merged. */
  merge(): Promise<'done' | 'wait'>;
};

const MAX_WAIT_MS = 30_000;
const POLL_MS = 500;

async function attempt(
  repository: GitRepository,
  pull: PullRequest,
  current: MergeState,
): Promise<'done' | 'wait'> {
  if (current.state === 'merged') {
    return 'done';
  }
  if (current.state === 'closed') {
    throw new Error('It is closed. Reopen it, or make the request again.');
  }
  if (current.draft) {
    throw new Error('It is a draft. Mark it as ready first.');
  }
  if (current.headCommit !== pull.headCommit) {
    // A host takes a push into the pull request in the background.
    if ((await repository.headOf(pull.branch)) === pull.headCommit) {
      return 'wait';
    }
    throw new Error(
      'Its branch has another commit by now. Review it and merge it by hand.',
    );
  }
  return current.merge();
}

/** What the hosts share in merging: every attempt starts from a fresh look at the pull request. */
export async function autoMerge(
  repository: GitRepository,
  pull: PullRequest,
  readState: () => Promise<MergeState>,
): Promise<void> {
  try {
    const end = Date.now() + MAX_WAIT_MS;
    while ((await attempt(repository, pull, await readState())) === 'wait') {
      if (Date.now() > end) {
        throw new Error(
          'The host has not found it mergeable. Resolve any conflict with the base branch, or try again.',
        );
      }
      await sleep(POLL_MS);
    }
  } catch (error) {
    throw new ServiceUnavailableError(
      `${pull.url} cannot be merged automatically. ${(error as Error).message}`,
    );
  }
}
