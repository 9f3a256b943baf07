import type { PullRequestLink } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type PullRequestHealth,
  type ResourceRef,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  GitPullRequests,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { groupBy, isEmpty, isEqual, sortBy, union } from 'lodash';
import { nameKey } from '../nameKey';
import { HealthReader } from './HealthReader';
import type { IndexedPull } from './PullRequestReader';
import type { OwnBranch } from './readOwnBranch';
import type { Proposed } from './readProposals';

export type OwnPull = IndexedPull & { own: OwnBranch };

/** What merging a pull request would do to each resource that it would harm, by reference. */
export type Hazards = Record<string, string>;

export const STRANDED =
  'It is built on commits that the base branch does not have, as after a force-push. Merging it would fail, or bring them in.';

function keysOf(indexed: IndexedPull | undefined): string[] {
  return (indexed?.proposed ?? []).map(({ ref }) => nameKey(ref));
}

/** The open pull requests as last read, and what they propose by name key. */
export class OpenPullRequests {
  private readonly health: HealthReader;
  private byNumber = new Map<number, IndexedPull>();
  private readonly hazards = new WeakMap<OwnBranch, Hazards>();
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

  /** Those that the portal opened, the lowest number first. */
  own(): OwnPull[] {
    const own = [...this.byNumber.values()].filter(
      (each): each is OwnPull => each.own !== undefined,
    );
    return sortBy(own, 'pull.number');
  }

  ownBranchOf(number: number): OwnBranch | undefined {
    return this.byNumber.get(number)?.own;
  }

  healthOf(pull: PullRequest): PullRequestHealth | undefined {
    return this.health.of(pull);
  }

  /** Those that could not be read so far, and may be the portal's. */
  unreadRequests(): IndexedPull[] {
    return [...this.byNumber.values()].filter(each => each.mayBeRequest);
  }

  /** Why one of the portal's own must not be merged, whatever the host says. */
  hazardOf(number: number, ref: ResourceRef): string | undefined {
    const own = this.ownBranchOf(number);
    return own?.stranded
      ? STRANDED
      : own && this.hazards.get(own)?.[formatResourceRef(ref)];
  }

  /** Whether the portal brings its branch up to date, if the host can. */
  mayUpdate(number: number): boolean {
    return (
      this.ownBranchOf(number)?.edited === false && !this.hasHazard(number)
    );
  }

  hasHazard(number: number): boolean {
    const own = this.ownBranchOf(number);
    return Boolean(own && (own.stranded || !isEmpty(this.hazards.get(own))));
  }

  /** Says whether they differ from what was known. */
  setHazards(own: OwnBranch, hazards: Hazards): boolean {
    const before = this.hazards.get(own);
    this.hazards.set(own, hazards);
    return !isEqual(before, hazards);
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
      ({ problem, isFinal }) => problem && !isFinal,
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
      .filter(({ proposed, own }) => proposed.length || own)
      .map(({ pull }) => pull);
    const changed = await this.health.read(
      pulls,
      ({ number }) => this.mayUpdate(number),
      onError,
    );
    return changed.flatMap(({ number }) => keysOf(this.byNumber.get(number)));
  }
}
