import type { PullRequestLink } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type {
  GitPullRequests,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { groupBy, sortBy, union } from 'lodash';
import { nameKey } from '../nameKey';
import { HealthReader } from './HealthReader';
import type { IndexedPull } from './PullRequestReader';
import type { Proposed } from './readProposals';

function keysOf(indexed: IndexedPull | undefined): string[] {
  return (indexed?.proposed ?? []).map(({ ref }) => nameKey(ref));
}

/** The open pull requests as last read, and what they propose by name key. */
export class OpenPullRequests {
  private readonly health: HealthReader;
  private byNumber = new Map<number, IndexedPull>();
  private proposedByName: Partial<Record<string, Proposed[]>> = {};

  constructor(pullRequests: GitPullRequests) {
    this.health = new HealthReader(pullRequests);
  }

  /** The lowest number first. */
  all(): PullRequest[] {
    return [...this.byNumber.values()]
      .map(({ pull }) => pull)
      .sort((a, b) => a.number - b.number);
  }

  /** Those whose proposals may be old or missing. */
  unread(): (PullRequestLink & { problem: string })[] {
    return [...this.byNumber.values()].flatMap(
      ({ pull: { number, url }, problem }) =>
        problem ? [{ number, url, problem }] : [],
    );
  }

  /** Whether one that could not be read so far may yet turn out to propose something. */
  get awaited(): boolean {
    return [...this.byNumber.values()].some(
      ({ problem, tooLarge }) => problem && !tooLarge,
    );
  }

  /** The lowest number first, each with its health where that is known. */
  named(key: string): Proposed[] {
    return (this.proposedByName[key] ?? []).map(proposed => {
      const { proposal } = proposed;
      const pull = this.byNumber.get(proposal.number)?.pull;
      const health = pull && this.health.of(pull);
      return health
        ? { ...proposed, proposal: { ...proposal, health } }
        : proposed;
    });
  }

  /** The numbers that came, went or changed. */
  differences(byNumber: Map<number, IndexedPull>): number[] {
    return union([...this.byNumber.keys()], [...byNumber.keys()]).filter(
      number => byNumber.get(number) !== this.byNumber.get(number),
    );
  }

  /** Returns the name keys that it touched. */
  apply(byNumber: Map<number, IndexedPull>): string[] {
    const touched = this.differences(byNumber).flatMap(number =>
      [this.byNumber.get(number), byNumber.get(number)].flatMap(keysOf),
    );
    this.byNumber = byNumber;
    this.proposedByName = groupBy(
      sortBy([...byNumber.values()], 'pull.number').flatMap(
        each => each.proposed,
      ),
      ({ ref }) => nameKey(ref),
    );
    return touched;
  }

  /** Returns the name keys whose health changed. */
  async readHealth(onError: (error: Error) => void): Promise<string[]> {
    const pulls = [...this.byNumber.values()]
      .filter(({ proposed }) => proposed.length)
      .map(({ pull }) => pull);
    const changed = await this.health.read(pulls, onError);
    return changed.flatMap(({ number }) => keysOf(this.byNumber.get(number)));
  }
}
