import type { PullRequestLink } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { GitPullRequests, PullRequest } from '../../git/GitHost';
import { nameKey } from '../nameKey';
import { HealthReader } from './HealthReader';
import type { Reading } from './PullRequestReader';
import type { Proposed } from './readProposals';

function keysOf(reading: Reading | undefined): string[] {
  return (reading?.proposed ?? []).map(({ ref }) => nameKey(ref));
}

/** The open pull requests as last read, and what they propose by name key. */
export class OpenPullRequests {
  private readonly health: HealthReader;
  private readings = new Map<number, Reading>();
  private readonly proposedByName = new Map<string, Proposed[]>();

  constructor(pullRequests: GitPullRequests) {
    this.health = new HealthReader(pullRequests);
  }

  /** The lowest number first. */
  all(): PullRequest[] {
    return [...this.readings.values()]
      .map(({ pull }) => pull)
      .sort((a, b) => a.number - b.number);
  }

  /** Those whose proposals may be old or missing. */
  unread(): (PullRequestLink & { problem: string })[] {
    return [...this.readings.values()].flatMap(
      ({ pull: { number, url }, problem }) =>
        problem ? [{ number, url, problem }] : [],
    );
  }

  /** Whether one that could not be read so far may yet turn out to propose something. */
  get awaited(): boolean {
    return [...this.readings.values()].some(
      ({ problem, givenUp }) => problem && !givenUp,
    );
  }

  /** The lowest number first, each with its health where that is known. */
  named(key: string): Proposed[] {
    return (this.proposedByName.get(key) ?? [])
      .sort((a, b) => a.proposal.number - b.proposal.number)
      .map(proposed => {
        const { proposal } = proposed;
        const pull = this.readings.get(proposal.number)?.pull;
        const health = pull && this.health.of(pull);
        return health
          ? { ...proposed, proposal: { ...proposal, health } }
          : proposed;
      });
  }

  /** The numbers that came, went or changed. */
  differences(readings: Map<number, Reading>): number[] {
    return [...new Set([...this.readings.keys(), ...readings.keys()])].filter(
      number => readings.get(number) !== this.readings.get(number),
    );
  }

  /** Returns the name keys that it touched. */
  apply(readings: Map<number, Reading>): string[] {
    const touched = this.differences(readings).flatMap(number =>
      this.replaceProposals(number, readings.get(number)),
    );
    this.readings = readings;
    return touched;
  }

  /** Returns the name keys whose health changed. */
  async readHealth(onError: (error: Error) => void): Promise<string[]> {
    const pulls = [...this.readings.values()]
      .filter(({ proposed }) => proposed.length)
      .map(({ pull }) => pull);
    const changed = await this.health.read(pulls, onError);
    return changed.flatMap(({ number }) => keysOf(this.readings.get(number)));
  }

  private replaceProposals(
    number: number,
    reading: Reading | undefined,
  ): string[] {
    const before = keysOf(this.readings.get(number));
    for (const key of new Set(before)) {
      const others = this.proposedByName
        .get(key)
        ?.filter(({ proposal }) => proposal.number !== number);
      if (others?.length) {
        this.proposedByName.set(key, others);
      } else {
        this.proposedByName.delete(key);
      }
    }
    const after = (reading?.proposed ?? []).map(proposed => {
      const key = nameKey(proposed.ref);
      const named = this.proposedByName.get(key) ?? [];
      this.proposedByName.set(key, named);
      named.push(proposed);
      return key;
    });
    return [...before, ...after];
  }
}
