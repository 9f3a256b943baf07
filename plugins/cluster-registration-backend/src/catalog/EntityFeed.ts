import type { ResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type EntityItem,
  FLEET_CHANGED_TOPIC,
  type FleetChange,
  FleetDigest,
  type FleetState,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { randomUUID } from 'node:crypto';
import type { Core } from '../coreDeps';
import { inTurns } from '../inTurns';
import { statesOf } from '../registry/Target';
import type { Services } from '../status/Services';
import { entityItemOf, affectedEntityRefs, entryShownBy } from './entityItems';

// The events backend takes a body of 100 kB.
const MAX_EVENT_BYTES = 64_000;

/** Publishes what changes for the catalog. A change that leaves an entity as it is publishes nothing. */
export class EntityFeed {
  readonly replica: string = randomUUID();

  private readonly digests = new FleetDigest();
  /** The resource behind each published entity. */
  private readonly holders = new Map<string, ResourceRef>();
  private readonly touched = new Map<string, ResourceRef>();
  private sources = '';

  constructor(
    private readonly services: Services<'registry' | 'fleet' | 'entities'> &
      Core<'events' | 'logger'>,
  ) {
    const publish = coalesce(() =>
      this.publish().catch((error: Error) =>
        services.logger.warn(
          'Cannot announce a change to the fleet, so the catalog finds it later',
          error,
        ),
      ),
    );
    const note = (refs: ResourceRef[]): void => {
      refs
        .flatMap(ref => affectedEntityRefs(ref, services))
        .forEach(([entityRef, ref]) => this.touched.set(entityRef, ref));
      publish();
    };
    services.fleet.subscribe(note);
    note(services.fleet.all().map(({ ref }) => ref));
  }

  get state(): FleetState {
    const { targets } = this.services.registry;
    const times = targets.flatMap(({ repository, cluster }) => [
      repository.currentAt ?? 0,
      ...cluster
        .allServed()
        .map(({ state, currentAt = 0 }) =>
          state === 'current' ? Date.now() : currentAt,
        ),
    ]);
    return {
      digest: String(this.digests),
      asOf: Math.min(Date.now(), ...times),
    };
  }

  /** What bears on entities that nobody touched. */
  private describeSources(): string {
    const { targets, profiles } = this.services.registry;
    return JSON.stringify(
      profiles.map(({ id, entity }) => [
        entity,
        targets.map(target => [
          ...statesOf(target, id).map(state => state === 'unread'),
          target.cluster.hasReadRelated(id),
        ]),
      ]),
    );
  }

  private async publish(): Promise<void> {
    const { services, replica } = this;
    const sources = this.describeSources();
    const due = new Map([
      ...(sources === this.sources ? [] : this.holders),
      ...this.touched,
    ]);
    this.sources = sources;
    this.touched.clear();

    const delta = { changed: [] as EntityItem[], removed: [] as string[] };
    const targets = new Set<string>();
    await inTurns(due, ([entityRef, ref]) => {
      const entry = entryShownBy(entityRef, ref, services);
      const item = entry && entityItemOf(entry, services);
      // A source that was never read may still have it.
      if (
        item?.digest === this.digests.get(entityRef) ||
        (!item && !services.registry.completeFor(ref.profile))
      ) {
        return;
      }
      this.digests.set(entityRef, item?.digest);
      targets.add((item?.ref ?? ref).target);
      if (item) {
        this.holders.set(entityRef, item.ref);
        delta.changed.push(item);
      } else {
        this.holders.delete(entityRef);
        delta.removed.push(entityRef);
      }
    });

    if (targets.size) {
      const fits = Buffer.byteLength(JSON.stringify(delta)) <= MAX_EVENT_BYTES;
      const eventPayload: FleetChange = {
        replica,
        targets: [...targets],
        ...(fits && { delta }),
      };
      await services.events.publish({
        topic: FLEET_CHANGED_TOPIC,
        eventPayload,
      });
    }
  }
}
