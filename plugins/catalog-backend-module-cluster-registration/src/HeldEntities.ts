import {
  type EntityItem,
  type FleetChange,
  FleetDigest,
  type FleetListing,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';

export type Delta = NonNullable<FleetChange['delta']>;

/** Which backend replica last reported an entity, and when that arrived. */
type Update = { replica: string; at: number };

// Matches no item, so that the entity is sent once.
const UNKNOWN_DIGEST = '0';
const CLOCK_SKEW_MS = 5_000;
// What the catalog holds at the start is of unknown age. A replica that lags no more than this may remove it.
const USUAL_LAG_MS = 60_000;

/** Our entities in the catalog, each with its last update, which a lagging backend replica must not undo. */
export class HeldEntities {
  private readonly digests = new FleetDigest();
  private readonly updates = new Map<string, Update>();
  private readonly profiles = new Map<string, string>();
  private readonly startedAt = Date.now();

  get digest(): string {
    return String(this.digests);
  }

  /** Notes entities that the catalog has, or may have, in an unknown version. */
  markUnknown(entityRefs: string[]): void {
    entityRefs.forEach(ref => this.digests.set(ref, UNKNOWN_DIGEST));
  }

  /** Notes what was in the catalog before we began to listen. */
  addExisting(entities: { entityRef: string; profile: string }[]): void {
    const unreported = entities.filter(
      ({ entityRef }) => !this.updates.has(entityRef),
    );
    unreported.forEach(({ entityRef, profile }) =>
      this.profiles.set(entityRef, profile),
    );
    this.markUnknown(unreported.map(({ entityRef }) => entityRef));
  }

  /** The items that the catalog lacks. A tentative one replaces nothing. */
  lacking(items: EntityItem[]): EntityItem[] {
    return items.filter(({ entityRef, digest, tentative }) => {
      const held = this.digests.get(entityRef);
      return tentative ? !held : held !== digest;
    });
  }

  /** How a listing differs from the catalog, less the entities that were updated since. */
  compare(
    { items, complete, unserved, replica, asOf }: FleetListing,
    askedAt: number,
  ): Delta {
    const isNewer = (ref: string): boolean | undefined => {
      const update = this.updates.get(ref);
      return (
        update &&
        (update.replica === replica
          ? update.at < askedAt
          : update.at + CLOCK_SKEW_MS < asOf)
      );
    };
    const listed = new Set(items.map(({ entityRef }) => entityRef));
    const missing = complete
      ? this.digests
          .entityRefs()
          .filter(
            ref =>
              !listed.has(ref) &&
              !unserved.includes(this.profiles.get(ref) ?? ''),
          )
      : [];
    return {
      changed: this.lacking(items).filter(
        ({ entityRef }) => isNewer(entityRef) ?? true,
      ),
      removed: missing.filter(
        ref => isNewer(ref) ?? asOf > this.startedAt - USUAL_LAG_MS,
      ),
    };
  }

  record({ changed, removed }: Delta, replica: string, at: number): void {
    const update = { replica, at };
    for (const { entityRef, digest, ref } of changed) {
      this.profiles.set(entityRef, ref.profile);
      this.digests.set(entityRef, digest);
      this.updates.set(entityRef, update);
    }
    for (const entityRef of removed) {
      this.profiles.delete(entityRef);
      this.digests.set(entityRef, undefined);
      this.updates.set(entityRef, update);
    }
  }

  /** Drops the notes on entities that were removed before this time. */
  forgetRemoved(before: number): void {
    for (const [ref, { at }] of this.updates) {
      if (at < before && !this.digests.get(ref)) {
        this.updates.delete(ref);
      }
    }
  }
}
