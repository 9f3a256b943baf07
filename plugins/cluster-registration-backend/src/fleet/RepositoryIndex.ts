import { ServiceUnavailableError } from '@backstage/errors';
import type {
  FleetEntry,
  Profile,
  PullRequestLink,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { isEqual } from 'lodash';
import type { TargetConfig } from '../config/readTargets';
import type { GitHost, PullRequest } from '../git/GitHost';
import { ResourceHistory } from '../history/ResourceHistory';
import { nameKey } from './nameKey';
import { BaseBranch } from './repository/BaseBranch';
import { HealthReader } from './repository/HealthReader';
import {
  PullRequestReader,
  type Reading,
} from './repository/PullRequestReader';
import type { Proposed } from './repository/readProposals';

function keysOf(reading: Reading | undefined): string[] {
  return (reading?.proposed ?? []).map(({ ref }) => nameKey(ref));
}

/** What one target's repository holds, on its base branch and in open pull requests. */
export class RepositoryIndex {
  /** Whether it was ever read, and whether the last attempt worked. */
  state: 'unread' | 'current' | 'stale' = 'unread';
  /** When its last successful read began, in milliseconds since 1970. */
  currentAt?: number;

  /** Reads what changed since the last time. On failure the old content stays. */
  readonly refresh: () => Promise<void> = coalesce(async () => {
    try {
      await this.read();
    } catch (error) {
      this.state = this.state === 'unread' ? 'unread' : 'stale';
      throw error;
    }
  });

  /** Apart from `refresh`, which requests wait for. Throws the first failure, once the rest is in. */
  readonly refreshHealth: () => Promise<void> = coalesce(async () => {
    const pulls = [...this.readings.values()]
      .filter(({ proposed }) => proposed.length)
      .map(({ pull }) => pull);
    const failures: Error[] = [];
    const changed = await this.health.read(
      pulls,
      error => void failures.push(error),
    );
    if (changed.length) {
      this.report(
        changed.flatMap(({ number }) => keysOf(this.readings.get(number))),
      );
    }
    if (failures.length) {
      throw failures[0];
    }
  });

  readonly history: ResourceHistory;

  /** Shared with the readers, and changed only between two reads. */
  private readonly profiles: Profile[];
  /** The profiles whose kind has yet to be looked for, by id. */
  private readonly newKinds = new Map<string, Profile>();
  private readonly base: BaseBranch;
  private readonly reader: PullRequestReader;
  private readonly health: HealthReader;
  private readings = new Map<number, Reading>();
  private readonly proposedByName = new Map<string, Proposed[]>();
  private readonly entries = new Map<string, FleetEntry[]>();

  constructor(
    readonly target: TargetConfig,
    readonly host: GitHost,
    profiles: Profile[],
    /** Gets the name keys whose entries may have changed. */
    private readonly onChange: (keys: string[]) => void,
  ) {
    this.profiles = [...profiles];
    this.base = new BaseBranch(target, host, this.profiles);
    const source = { target, host, profiles: this.profiles };
    this.reader = new PullRequestReader(source);
    this.health = new HealthReader(host);
    this.history = new ResourceHistory(source, () => this.base.commit);
  }

  /** Has the next refresh look for this profile's kind too. */
  serve(profile: Profile): void {
    const known =
      this.newKinds.get(profile.id) ??
      this.profiles.find(({ id }) => id === profile.id);
    if (!isEqual(known?.type, profile.type)) {
      this.newKinds.set(profile.id, profile);
    }
  }

  stateOf(profile: string): RepositoryIndex['state'] {
    return this.newKinds.has(profile) ? 'unread' : this.state;
  }

  /** The commit of the base branch that was last read. */
  get headCommit(): string | undefined {
    return this.base.commit;
  }

  nameKeys(): Iterable<string> {
    return this.entries.keys();
  }

  named(key: string): FleetEntry[] {
    return this.entries.get(key) ?? [];
  }

  openPullRequests(): Set<number> {
    return new Set(this.readings.keys());
  }

  /** The open pull requests whose proposals may be old or missing, though the index is current. */
  unreadPullRequests(): (PullRequestLink & { problem: string })[] {
    return [...this.readings.values()].flatMap(
      ({ pull: { number, url }, problem }) =>
        problem ? [{ number, url, problem }] : [],
    );
  }

  /** Whether a pull request that could not be read so far may yet turn out to propose something. */
  get awaitsPullRequests(): boolean {
    return [...this.readings.values()].some(
      ({ problem, givenUp }) => problem && !givenUp,
    );
  }

  /** Knows the YAML, JSON and kustomization files under the target's folder. */
  hasFile(path: string): boolean {
    return this.base.has(path);
  }

  /**
   * Spares the next refresh from waiting to read back what we just wrote. For a
   * moment the proposal is our word and not the host's, so decide no merge on it.
   */
  noteOpened(
    pull: PullRequest,
    { path, content }: { path: string; content: string },
    requester: string,
  ): void {
    this.reader.assume(pull, { path, bytes: Buffer.from(content) }, requester);
  }

  /** Makes the readers start over if there are new kinds, and returns those. */
  private takeUpNewKinds(): Profile[] {
    const added = [...this.newKinds.values()];
    for (const profile of added) {
      const at = this.profiles.findIndex(({ id }) => id === profile.id);
      this.profiles[at < 0 ? this.profiles.length : at] = profile;
      this.base.parseAgain = true;
      this.reader.readAgain();
    }
    return added;
  }

  private async read(): Promise<void> {
    const startedAt = Date.now();
    const added = this.takeUpNewKinds();
    const [pulls, earlyHead] = await Promise.all([
      this.host.listOpenPullRequests(this.target.branch),
      this.readHead(),
    ]);
    const readings = await this.reader.read(pulls);
    const changed = [
      ...new Set([...this.readings.keys(), ...readings.keys()]),
    ].filter(number => readings.get(number) !== this.readings.get(number));
    // One that left the list may have been merged after the head was read.
    // Asking again shows it twice rather than never.
    const head =
      changed.length || this.state === 'unread'
        ? await this.readHead()
        : earlyHead;
    const update = await this.base.read(head);

    const recovered = this.state !== 'current';
    this.state = 'current';
    this.currentAt = startedAt;
    added
      .filter(profile => this.newKinds.get(profile.id) === profile)
      .forEach(({ id }) => this.newKinds.delete(id));
    if (update || changed.length || recovered) {
      const touched = [
        ...(update ? this.base.apply(update) : []),
        ...changed.flatMap(number =>
          this.replaceProposals(number, readings.get(number)),
        ),
      ];
      this.readings = readings;
      this.report(touched);
    }
  }

  private report(touched: string[]): void {
    const keys = [...new Set(touched)];
    keys.forEach(key => this.regroup(key));
    this.onChange(keys);
  }

  private async readHead(): Promise<string> {
    const { branch, id, repository } = this.target;
    const commit = await this.host.headOf(branch);
    if (!commit) {
      throw new ServiceUnavailableError(
        `${repository} has no branch '${branch}'. Create it, or correct the target '${id}'.`,
      );
    }
    return commit;
  }

  /** Returns the names that it touched. */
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

  /** Makes new entries, so that those handed out earlier stay as they were. */
  private regroup(key: string): void {
    const byNamespace = new Map<string | undefined, FleetEntry>();
    const entryFor = (ref: ResourceRef): FleetEntry => {
      const entry = byNamespace.get(ref.namespace) ?? { ref, proposals: [] };
      byNamespace.set(ref.namespace, entry);
      return entry;
    };
    for (const { ref, path, manifest } of this.base.named(key)) {
      entryFor(ref).merged ??= {
        path,
        manifest,
        ...this.host.fileUrls(this.target.branch, path),
      };
    }
    const proposed = this.proposedByName.get(key) ?? [];
    for (const { ref, proposal } of proposed.sort(
      (a, b) => a.proposal.number - b.proposal.number,
    )) {
      const pull = this.readings.get(proposal.number)?.pull;
      const health = pull && this.health.of(pull);
      entryFor(ref).proposals.push(health ? { ...proposal, health } : proposal);
    }
    if (byNamespace.size) {
      this.entries.set(key, [...byNamespace.values()]);
    } else {
      this.entries.delete(key);
    }
  }
}
