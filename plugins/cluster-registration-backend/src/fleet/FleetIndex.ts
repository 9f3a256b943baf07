import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type Fleet,
  type FleetEntry,
  type ResourceRef,
  competeForName,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { union, uniqBy, xor } from 'lodash';
import { nameKey } from '../indexes/nameKey';
import type { Registry } from '../registry/Registry';
import { setOrDelete } from '../setOrDelete';
import { joinEntries } from './joinEntries';

/** Gets the resources that changed. One that {@link FleetIndex.get} no longer knows is gone. */
type FleetListener = (refs: ResourceRef[]) => void;

/** Joins Git, open pull requests and the clusters. All of it can be rebuilt from them. */
export class FleetIndex implements Fleet {
  private readonly entries = new Map<string, FleetEntry[]>();
  private readonly listeners = new Set<FleetListener>();
  private hiddenFolders = '';

  constructor(
    private readonly registry: Registry,
    private readonly logger: LoggerService,
  ) {
    registry.on('read', keys => this.rejoin(keys));
    registry.on('profile', id => this.touchProfile(id));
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

  /** Tells the listeners that these resources are to be evaluated again. */
  touch(refs: ResourceRef[]): void {
    for (const listener of this.listeners) {
      try {
        listener(refs);
      } catch (error) {
        this.logger.error('A listener to the fleet failed', error as Error);
      }
    }
  }

  /** For what bears on every resource of a profile. */
  touchProfile(id: string): void {
    const refs = this.all().map(({ ref }) => ref);
    this.touch(refs.filter(({ profile }) => profile === id));
  }

  unchecked(profile: string): string[] {
    const { targets } = this.registry;
    const sources = targets.flatMap(({ config, repository, cluster }) => [
      ...(repository.stateOf(profile) === 'current'
        ? []
        : [`the repository ${config.repository}`]),
      ...(cluster.served(profile).state === 'current'
        ? []
        : [`the cluster ${config.kubernetes.cluster}`]),
    ]);
    const pulls = targets.flatMap(({ repository }) =>
      repository.pulls.unread(),
    );
    return [
      ...new Set(sources),
      ...pulls.map(({ url }) => `the pull request ${url}`),
    ];
  }

  claimants(ref: ResourceRef): FleetEntry[] {
    const claim = { ref, profile: this.registry.profile(ref.profile) };
    const { cluster } = this.registry.target(ref.target);
    return this.registry.profiles.flatMap(profile =>
      this.holders(profile.id, ref.name).filter(entry =>
        competeForName(
          claim,
          { ref: entry.ref, profile },
          this.registry.target(entry.ref.target).cluster === cluster,
        ),
      ),
    );
  }

  named(profile: string, name: string): FleetEntry[] {
    return this.entries.get(nameKey({ profile, name })) ?? [];
  }

  hasFile(target: string, path: string): boolean {
    return this.registry.target(target).repository.base.has(path);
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

  private rejoin(keys: string[]): void {
    const changed = this.affectedKeys(keys).flatMap(key => {
      const before = this.entries.get(key) ?? [];
      const after = joinEntries(key, this.registry.targets, before);
      setOrDelete(this.entries, key, after);
      return uniqBy(xor(before, after), ({ ref }) => formatResourceRef(ref));
    });
    this.touch(changed.map(({ ref }) => ref));
  }

  /** A file that cannot be read holds the name in its path, even if nothing else is known of that name. */
  private holders(profile: string, name: string): FleetEntry[] {
    const entries = this.named(profile, name);
    const presumed = this.registry.targets.flatMap(({ repository }) =>
      repository.merged.presumed(nameKey({ profile, name })),
    );
    return [
      ...entries,
      ...presumed.filter(
        ({ merged }) =>
          !this.registry.profiles.some(({ id }) =>
            this.named(id, name).some(each => each.merged?.url === merged?.url),
          ),
      ),
    ];
  }

  /** A folder that turns into a link or a submodule, or back, bears on names that no file tells. */
  private affectedKeys(keys: string[]): string[] {
    const before = this.hiddenFolders;
    this.hiddenFolders = this.registry.targets
      .map(({ repository }) => repository.hiddenFolders)
      .join('\n');
    return before === this.hiddenFolders
      ? keys
      : union(keys, [...this.entries.keys()]);
  }
}
