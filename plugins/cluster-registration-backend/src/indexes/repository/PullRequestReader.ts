import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { isEqual } from 'lodash';
import pLimit from 'p-limit';
import { withoutPrefix } from '../../git/branchNames';
import { TooManyChanges } from '../../git/pullRequests';
import { waitAtMost } from '../../waitAtMost';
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
  /** Why its present commit is not read. */
  problem?: string;
  /** Set if it is never going to be read. */
  tooLarge?: boolean;
};

type Attempt = {
  headCommit: string;
  failures: number;
  retryAt: number;
  indexed: IndexedPull;
};

const PARALLEL_PULLS = 4;
const MAX_WAIT_MS = 5_000;
const FIRST_PAUSE_MS = 5_000;
const MAX_PAUSE_MS = 10 * 60_000;

/** A first failure is retried at once. */
function pauseAfter(failures: number): number {
  return failures < 2
    ? 0
    : Math.min(FIRST_PAUSE_MS * 2 ** (failures - 2), MAX_PAUSE_MS);
}

/**
 * Reads each open pull request once for each of its commits. Failing to read
 * one of the portal's own is an error, since requests would collide with it.
 * Any other that fails, is slow or is too large is set aside with its problem.
 */
export class PullRequestReader {
  private readonly attempts = new Map<number, Attempt>();

  constructor(private readonly source: ProposalSource) {}

  /** By number. Each is the same object for as long as nothing about it changes. */
  async read(pulls: PullRequest[]): Promise<Map<number, IndexedPull>> {
    const limit = pLimit(PARALLEL_PULLS);
    const outcomes = await Promise.allSettled(
      pulls
        .filter(pull => this.isDue(pull))
        .map(pull => limit(() => this.attempt(pull))),
    );
    const failure = outcomes.find(outcome => outcome.status === 'rejected');
    if (failure) {
      throw failure.reason;
    }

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
        if (!isEqual(found, proposed)) {
          attempt.indexed = { pull, proposed: found };
        }
      },
      // The next refresh tries again, and reports the failure if it lasts.
      () => (attempt.retryAt = 0),
    );
  }

  /** Makes every pull request due, as it must be when a kind is added. */
  readAgain(): void {
    this.attempts.forEach(attempt => (attempt.retryAt = 0));
  }

  private isDue({ number, headCommit }: PullRequest): boolean {
    const last = this.attempts.get(number);
    return last?.headCommit !== headCommit || last.retryAt <= Date.now();
  }

  private isOurs({ branch, fromFork }: PullRequest): boolean {
    const prefixes = this.source.profiles.flatMap(({ id, nameScopes }) => [
      id,
      ...nameScopes,
    ]);
    return (
      !fromFork &&
      prefixes.includes(withoutPrefix(this.source.target, branch).split('/')[0])
    );
  }

  private async attempt(pull: PullRequest): Promise<void> {
    const last = this.attempts.get(pull.number);
    const proposed = last?.indexed.proposed ?? [];
    const attempt: Attempt = {
      headCommit: pull.headCommit,
      failures: last?.headCommit === pull.headCommit ? last.failures : 0,
      retryAt: Infinity,
      indexed: { pull, proposed, problem: 'It is still being read.' },
    };
    const ours = this.isOurs(pull);
    const work = readProposals(pull, this.source).then(
      found => {
        attempt.indexed = { pull, proposed: found };
      },
      (error: Error) => {
        const tooLarge = error instanceof TooManyChanges;
        if (!tooLarge) {
          if (ours) {
            throw error;
          }
          attempt.retryAt = Date.now() + pauseAfter(++attempt.failures);
        }
        attempt.indexed = { pull, proposed, problem: error.message, tooLarge };
      },
    );
    // A slow one goes on in the background, and a later refresh finds its result.
    await (ours ? work : waitAtMost(MAX_WAIT_MS, work));
    this.attempts.set(pull.number, attempt);
  }
}
