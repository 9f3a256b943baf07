import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { isEqual } from 'lodash';
import pLimit from 'p-limit';
import { UnreadableChanges } from '../../git/pullRequests';
import { waitAtMost } from '../../waitAtMost';
import { type OwnBranch, isNamedLikeOurs } from './readOwnBranch';
import {
  type Proposed,
  type ProposalSource,
  proposalsIn,
  readProposals,
} from './readProposals';

export type IndexedPull = {
  pull: PullRequest;
  /** From an earlier commit, or empty, when there is a problem. */
  proposed: Proposed[];
  own?: OwnBranch;
  /** Why its present commit is not read. */
  problem?: string;
  /** Set if it is never going to be read. */
  isFinal?: boolean;
  /** Set if it is not read yet, and the name of its branch is like ours. */
  mayBeRequest?: boolean;
};

type Attempt = {
  headCommit: string;
  failures: number;
  retryAt: number;
  indexed: IndexedPull;
};

const PARALLEL_PULLS = 4;
const MAX_WAIT_MS = 5_000;
// Requests depend on those that may be ours.
const MAX_OWN_WAIT_MS = 30_000;
const FIRST_PAUSE_MS = 5_000;
const MAX_PAUSE_MS = 10 * 60_000;

/** A first failure is retried at once. */
function pauseAfter(failures: number): number {
  return failures < 2
    ? 0
    : Math.min(FIRST_PAUSE_MS * 2 ** (failures - 2), MAX_PAUSE_MS);
}

/**
 * Reads each open pull request once for each of its commits.
 * One that fails, is slow or is too large is set aside with its problem.
 */
export class PullRequestReader {
  private readonly attempts = new Map<number, Attempt>();

  constructor(private readonly source: ProposalSource) {}

  /** By number. Each is the same object for as long as nothing about it changes. */
  async read(pulls: PullRequest[]): Promise<Map<number, IndexedPull>> {
    const limit = pLimit(PARALLEL_PULLS);
    await Promise.all(
      pulls
        .filter(pull => this.isDue(pull))
        .map(pull => limit(() => this.attempt(pull))),
    );

    const open = new Set(pulls.map(({ number }) => number));
    const byNumber = new Map<number, IndexedPull>();
    for (const [number, { indexed }] of this.attempts) {
      if (open.has(number)) {
        byNumber.set(number, indexed);
      } else {
        this.attempts.delete(number);
      }
    }
    return byNumber;
  }

  /** Stands in for the first read, which goes on in the background and corrects it if need be. */
  assume(
    pull: PullRequest,
    file: { path: string; bytes: Uint8Array },
    requester: string,
  ): void {
    const proposed = proposalsIn(pull, file, requester, this.source);
    const attempt: Attempt = {
      headCommit: pull.headCommit,
      failures: 0,
      retryAt: Infinity,
      indexed: { pull, proposed },
    };
    this.attempts.set(pull.number, attempt);
    readProposals(pull, this.source).then(
      found => {
        if (isEqual(found.proposed, proposed) && !found.own?.stranded) {
          attempt.indexed.own = found.own;
        } else {
          attempt.indexed = { pull, ...found };
        }
      },
      // The next refresh tries again, and reports the failure if it lasts.
      () => (attempt.retryAt = 0),
    );
  }

  /** Makes every pull request due, as it must be when a kind is added or the base branch is rewritten. */
  readAgain(): void {
    this.attempts.forEach(attempt => (attempt.retryAt = 0));
  }

  private isDue({ number, headCommit }: PullRequest): boolean {
    const last = this.attempts.get(number);
    return last?.headCommit !== headCommit || last.retryAt <= Date.now();
  }

  private async attempt(pull: PullRequest): Promise<void> {
    const last = this.attempts.get(pull.number);
    const proposed = last?.indexed.proposed ?? [];
    const ours = isNamedLikeOurs(pull, this.source);
    const attempt: Attempt = {
      headCommit: pull.headCommit,
      failures: last?.headCommit === pull.headCommit ? last.failures : 0,
      retryAt: Infinity,
      indexed: {
        pull,
        proposed,
        problem: 'It is still being read.',
        mayBeRequest: ours,
      },
    };
    const work = readProposals(pull, this.source).then(
      found => {
        attempt.indexed = { pull, ...found };
      },
      (error: Error) => {
        const isFinal = error instanceof UnreadableChanges;
        if (!isFinal) {
          const pause = pauseAfter(++attempt.failures);
          attempt.retryAt =
            Date.now() + (ours ? Math.min(pause, FIRST_PAUSE_MS) : pause);
        }
        const mayBeRequest = ours && !isFinal;
        attempt.indexed = {
          pull,
          proposed,
          problem: error.message,
          isFinal,
          mayBeRequest,
        };
      },
    );
    // A slow one goes on in the background, and a later refresh finds its result.
    await waitAtMost(ours ? MAX_OWN_WAIT_MS : MAX_WAIT_MS, work);
    this.attempts.set(pull.number, attempt);
  }
}
