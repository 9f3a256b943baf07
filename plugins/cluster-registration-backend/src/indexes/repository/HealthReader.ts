import type { PullRequestHealth } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  GitPullRequests,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { isEqual, sortBy } from 'lodash';
import pLimit from 'p-limit';
import { readHealth } from '../../git/readHealth';

type Known = { headCommit: string; round: number; health: PullRequestHealth };

// A check's result changes nothing in the list of pull requests, so each has to be asked in turn.
const PULLS_PER_ROUND = 10;
const PARALLEL_PULLS = 3;

/** Keeps the health of open pull requests, at a cost that does not grow with their number. */
export class HealthReader {
  private readonly known = new Map<number, Known>();
  private round = 0;

  constructor(private readonly pullRequests: GitPullRequests) {}

  /** What was said of an earlier commit does not count. */
  of(pull: PullRequest): PullRequestHealth | undefined {
    return this.knownOf(pull)?.health;
  }

  /**
   * Asks about those that have waited longest, and returns the ones whose health changed.
   * One that is behind is updated if it may be, so it stays `behind` only where a person has to act.
   */
  async read(
    pulls: PullRequest[],
    mayUpdate: (pull: PullRequest) => boolean,
    onError: (error: Error) => void,
  ): Promise<PullRequest[]> {
    const round = ++this.round;
    const open = new Set(pulls.map(({ number }) => number));
    for (const number of this.known.keys()) {
      if (!open.has(number)) {
        this.known.delete(number);
      }
    }
    const due = sortBy(
      pulls,
      pull => this.knownOf(pull)?.round ?? 0,
      pull => -pull.number,
    ).slice(0, PULLS_PER_ROUND);
    const limit = pLimit(PARALLEL_PULLS);
    const answers = await Promise.all(
      due.map(pull =>
        limit(async (): Promise<PullRequestHealth> => {
          const health = await readHealth(
            this.pullRequests,
            pull,
            onError,
            this.of(pull),
          );
          const isUpdated =
            health.merge === 'behind' &&
            mayUpdate(pull) &&
            (await this.pullRequests
              .updateBranch?.(pull)
              .then(() => true, onError));
          return isUpdated ? { ...health, merge: 'unknown' } : health;
        }),
      ),
    );
    return due.filter((pull, index) => {
      const [before, health] = [this.of(pull), answers[index]];
      this.known.set(pull.number, {
        headCommit: pull.headCommit,
        round,
        health,
      });
      return !isEqual(before, health);
    });
  }

  private knownOf({ number, headCommit }: PullRequest): Known | undefined {
    const known = this.known.get(number);
    return known?.headCommit === headCommit ? known : undefined;
  }
}
