import type { LoggerService } from '@backstage/backend-plugin-api';
import { InputError, ServiceUnavailableError } from '@backstage/errors';
import {
  type Fleet,
  type FleetEntry,
  type Profile,
  type ResourceRef,
  competeForName,
  formatResourceRef,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniqBy, xor } from 'lodash';
import {
  type CatalogAccess,
  ForeignEntities,
} from '../status/entities/ForeignEntities';
import { ClaimIndex } from '../status/claims/ClaimIndex';
import type { TargetConfig } from '../config/readTargets';
import { Investigator } from '../status/diagnosis/Investigator';
import type { World } from '../kubernetes/World';
import type { ClusterIndex } from './ClusterIndex';
import { joinEntries } from './joinEntries';
import { nameKey } from './nameKey';
import type { RepositoryIndex } from './RepositoryIndex';
import { FleetRows } from '../status/rows/FleetRows';

export type Target = {
  config: TargetConfig;
  repository: RepositoryIndex;
  /** Shared by the targets that sync to the same cluster. */
  cluster: ClusterIndex;
  world: World;
};

function choose<T>(
  field: string,
  id: string | undefined,
  byId: Map<string, T>,
): T {
  const known = [...byId.keys()];
  const chosen = byId.get(id || known[0]);
  if (chosen) {
    return chosen;
  }
  throw new InputError(
    known.length
      ? `${field}: There is no ${field} ${JSON.stringify(id)}. ${suggest(id ?? '', known)}`
      : `No ${field} is configured. Add one under clusterRegistration.${field}s.`,
  );
}

/** Gets the resources that changed. One that {@link FleetIndex.get} no longer knows is gone. */
type FleetListener = (refs: ResourceRef[]) => void;

/** Joins Git, open pull requests and the clusters. All of it can be rebuilt from them. */
export class FleetIndex implements Fleet {
  /** The served ones, the default one first. */
  readonly profiles: Profile[] = [];
  /** Why each configured profile that is not served is not, by its id. */
  readonly unserved = new Map<string, string>();
  readonly claims: ClaimIndex;
  readonly rows: FleetRows;
  readonly investigator: Investigator;
  readonly foreignEntities: ForeignEntities;

  private readonly entries = new Map<string, FleetEntry[]>();
  private pending = false;
  private hiddenFolders = '';
  private readonly listeners = new Set<FleetListener>();

  constructor(
    readonly targets: Target[],
    private readonly logger: LoggerService,
    catalog: CatalogAccess,
  ) {
    this.claims = new ClaimIndex(this, logger);
    this.rows = new FleetRows(this, logger);
    this.investigator = new Investigator(this, logger);
    this.foreignEntities = new ForeignEntities(this, { ...catalog, logger });
  }

  /**
   * The listener is called at once after each change, so it should only take a
   * note. It gets no resources when a source was merely read again.
   *
   * @returns a function that unsubscribes
   */
  subscribe(listener: FleetListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Tells the listeners that these resources are to be judged anew. */
  touch(refs: ResourceRef[]): void {
    this.rows.invalidate(refs);
    for (const listener of this.listeners) {
      try {
        listener(refs);
      } catch (error) {
        this.logger.error('A listener to the fleet failed', error as Error);
      }
    }
  }

  /** For the sources, to report the name keys under which something changed. */
  rejoin(keys: string[]): void {
    const changed = this.widen(keys).flatMap(key => {
      const before = this.entries.get(key) ?? [];
      const after = joinEntries(key, this.targets, before);
      if (after.length) {
        this.entries.set(key, after);
      } else {
        this.entries.delete(key);
      }
      return uniqBy(xor(before, after), ({ ref }) => formatResourceRef(ref));
    });
    this.touch(changed.map(({ ref }) => ref));
  }

  /** For what bears on every resource of a profile. */
  touchProfile(id: string): void {
    this.touch(
      this.all()
        .map(({ ref }) => ref)
        .filter(({ profile }) => profile === id),
    );
  }

  /** Says whether configured profiles are still to be served. While they are, the fleet is not complete. */
  set profilesPending(pending: boolean) {
    this.pending = pending;
    this.touch([]);
  }

  get profilesPending(): boolean {
    return this.pending;
  }

  /** Adds a profile, or replaces the one of its id. */
  serve(profile: Profile): void {
    const at = this.profiles.findIndex(({ id }) => id === profile.id);
    this.profiles[at < 0 ? this.profiles.length : at] = profile;
    const serving = this.targets.filter(
      ({ config }) => profile.targets?.includes(config.id) ?? true,
    );
    for (const { cluster, repository } of this.targets) {
      cluster.serve(
        profile,
        serving.some(target => target.cluster === cluster),
      );
      repository.serve(profile);
    }
    this.touchProfile(profile.id);
    for (const { repository } of this.targets) {
      if (repository.stateOf(profile.id) !== repository.state) {
        // The next poll tries again, and reports the failure if it lasts.
        repository.refresh().catch(() => undefined);
      }
    }
  }

  /** The first one, unless an id is given. */
  target(id?: string): Target {
    return choose(
      'target',
      id,
      new Map(this.targets.map(each => [each.config.id, each])),
    );
  }

  /** The first one, unless an id is given. */
  profile(id?: string): Profile {
    const problem = this.unserved.get(id ?? '');
    if (problem) {
      throw new ServiceUnavailableError(
        `The profile "${id}" is not served. ${problem}`,
      );
    }
    return choose(
      'profile',
      id,
      new Map(this.profiles.map(each => [each.id, each])),
    );
  }

  /** Whether every profile is served, and every source has been read for it at least once. */
  get complete(): boolean {
    return (
      !this.pending && this.profiles.every(({ id }) => this.completeFor(id))
    );
  }

  /** Whether it is known which resources this profile has. One that is not configured has none. */
  completeFor(profile: string): boolean {
    if (!this.profiles.some(({ id }) => id === profile)) {
      return !this.pending;
    }
    return this.targets.every(
      ({ repository, cluster }) =>
        repository.stateOf(profile) !== 'unread' &&
        cluster.served(profile).state !== 'unread',
    );
  }

  /** The sources whose content may be old or missing, in words. */
  unreachable(profile: string): string[] {
    const sources = this.targets.flatMap(({ config, repository, cluster }) => [
      ...(repository.stateOf(profile) === 'current'
        ? []
        : [`the repository ${config.repository}`]),
      ...(cluster.served(profile).state === 'current'
        ? []
        : [`the cluster ${config.kubernetes.cluster}`]),
    ]);
    return [...new Set(sources)];
  }

  unchecked(profile: string): string[] {
    const pulls = this.targets.flatMap(({ repository }) =>
      repository.unreadPullRequests(),
    );
    return [
      ...this.unreachable(profile),
      ...pulls.map(({ url }) => `the pull request ${url}`),
    ];
  }

  claimants(ref: ResourceRef): FleetEntry[] {
    const claim = { ref, profile: this.profile(ref.profile) };
    const { cluster } = this.target(ref.target);
    return this.profiles.flatMap(profile =>
      this.holders(profile.id, ref.name).filter(entry =>
        competeForName(
          claim,
          { ref: entry.ref, profile },
          this.target(entry.ref.target).cluster === cluster,
        ),
      ),
    );
  }

  named(profile: string, name: string): FleetEntry[] {
    return this.entries.get(nameKey({ profile, name })) ?? [];
  }

  hasFile(target: string, path: string): boolean {
    return this.target(target).repository.hasFile(path);
  }

  get(ref: ResourceRef): FleetEntry | undefined {
    return this.named(ref.profile, ref.name).find(
      entry =>
        entry.ref.target === ref.target &&
        entry.ref.namespace === ref.namespace,
    );
  }

  all(): FleetEntry[] {
    return [...this.entries.values()].flat();
  }

  /** A file that cannot be read holds the name in its path, even if nothing else is known of that name. */
  private holders(profile: string, name: string): FleetEntry[] {
    const entries = this.named(profile, name);
    const presumed = this.targets.flatMap(({ repository }) =>
      repository.merged.presumed(nameKey({ profile, name })),
    );
    return [
      ...entries,
      ...presumed.filter(
        ({ merged }) =>
          !this.profiles.some(({ id }) =>
            this.named(id, name).some(each => each.merged?.url === merged?.url),
          ),
      ),
    ];
  }

  /** A folder that turns into a link or a submodule, or back, bears on names that no file tells. */
  private widen(keys: string[]): string[] {
    const before = this.hiddenFolders;
    this.hiddenFolders = this.targets
      .map(({ repository }) => repository.hiddenFolders)
      .join('\n');
    return before === this.hiddenFolders
      ? keys
      : [...new Set([...keys, ...this.entries.keys()])];
  }
}
