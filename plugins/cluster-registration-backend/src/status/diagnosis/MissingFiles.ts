import {
  DECOMMISSION_ANNOTATION,
  type Evidence,
  type FleetEntry,
  type ResourceRef,
  filePathOf,
  isPartOfAnother,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Registry } from '../../registry/Registry';
import type { Target } from '../../registry/Target';

// A fleet may hold thousands of resources that are managed from elsewhere.
const LOOKUPS_PER_ROUND = 10;
const ROUND_MS = 30_000;

/** `hadFile` is absent until it is known. */
type Known = { uid?: string; ref: ResourceRef; hadFile?: boolean };

function createdAt({ live }: FleetEntry): number {
  return Date.parse(live?.metadata.creationTimestamp ?? '');
}

/** Whether it is in the cluster, has no file, and is no part of another resource. */
export function lacksFile(entry: FleetEntry): boolean {
  return Boolean(entry.live) && !entry.merged && !isPartOfAnother(entry);
}

/** Tells a resource whose file was removed from one that may never have had one. */
export class MissingFiles {
  private readonly known = new Map<string, Known>();
  private readonly toLookUp = new Set<Known>();
  // Kubernetes gives times in whole seconds.
  private readonly startedAt = Math.floor(Date.now() / 1000) * 1000;
  private nextRoundAt = 0;

  constructor(
    private readonly registry: Registry,
    private readonly fleet: FleetIndex,
  ) {
    fleet.subscribe(refs => refs.forEach(ref => this.note(ref)));
  }

  of(entry: FleetEntry): Evidence['noFile'] {
    if (!lacksFile(entry) || !this.isRead(entry)) {
      return undefined;
    }
    if (
      this.knownOf(entry)?.hadFile ||
      entry.live?.metadata.annotations?.[DECOMMISSION_ANNOTATION]
    ) {
      return 'removed';
    }
    // Its pull request has most likely just been merged.
    return entry.proposals.length ? undefined : 'unexplained';
  }

  /** Whether Git's history has yet to say if it had a file before this process started. */
  isUndecided(entry: FleetEntry): boolean {
    return lacksFile(entry) && this.knownOf(entry)?.hadFile === undefined;
  }

  /** Asks Git's history about the next few. One that fails goes to the back. */
  async lookUp(): Promise<void> {
    if (Date.now() < this.nextRoundAt) {
      return;
    }
    let left = LOOKUPS_PER_ROUND;
    for (const known of [...this.toLookUp]) {
      const entry = this.fleet.get(known.ref);
      const target = this.registry.target(known.ref.target);
      if (!entry || !this.isUndecided(entry)) {
        this.toLookUp.delete(known);
      } else if (
        target.repository.state === 'current' &&
        this.isRead(entry) &&
        left-- > 0
      ) {
        this.nextRoundAt = Date.now() + ROUND_MS;
        this.toLookUp.delete(known);
        const removed = await this.wasRemoved(entry, target).catch(
          () => undefined,
        );
        known.hadFile ??= removed;
        this.fleet.touch([known.ref]);
      }
    }
  }

  /** Only the path that a request would choose can be asked about. */
  private async wasRemoved(
    entry: FleetEntry,
    { config, repository }: Target,
  ): Promise<boolean> {
    const profile = this.registry.profile(entry.ref.profile);
    const path = filePathOf(
      entry.ref,
      config.pathTemplate,
      profile,
      entry.live,
    );
    if (!repository.headCommit || repository.base.has(path)) {
      return false;
    }
    const [last] = await repository.host.repository.fileHistory(
      repository.headCommit,
      path,
      1,
    );
    // An earlier removal was that of another resource of the same name.
    return Boolean(last) && Date.parse(last.committedAt) >= createdAt(entry);
  }

  /** Whether every repository that could hold its file was read, and since it came. */
  private isRead(entry: FleetEntry): boolean {
    const { cluster } = this.registry.target(entry.ref.target);
    return this.registry.targets
      .filter(target => target.cluster === cluster)
      .every(({ repository }) => {
        const state = repository.stateOf(entry.ref.profile);
        return (
          state === 'current' ||
          (state === 'stale' && (repository.currentAt ?? 0) > createdAt(entry))
        );
      });
  }

  /** Not by target, as a resource that loses its file may be put down to another. */
  private keyOf({ target, profile, namespace, name }: ResourceRef): string {
    const { cluster } = this.registry.target(target).config.kubernetes;
    return [cluster, profile, namespace, name].join(' ');
  }

  private knownOf({ ref, live }: FleetEntry): Known | undefined {
    const known = this.known.get(this.keyOf(ref));
    return known?.uid === live?.metadata.uid ? known : undefined;
  }

  private note(ref: ResourceRef): void {
    const key = this.keyOf(ref);
    const entry = this.fleet
      .named(ref.profile, ref.name)
      .find(each => each.live && this.keyOf(each.ref) === key);
    if (!entry) {
      this.known.delete(key);
      return;
    }
    const known: Known = this.knownOf(entry) ?? {
      uid: entry.live?.metadata.uid,
      ref,
      hadFile: createdAt(entry) >= this.startedAt ? false : undefined,
    };
    known.ref = entry.ref;
    known.hadFile = entry.merged ? true : known.hadFile;
    this.known.set(key, known);
    if (this.isUndecided(entry)) {
      this.toLookUp.add(known);
    }
  }
}
