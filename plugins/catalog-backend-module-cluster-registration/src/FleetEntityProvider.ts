import type {
  AuthService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type {
  DeferredEntity,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { EventsService } from '@backstage/plugin-events-node';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type ClusterRegistrationService,
  FLEET_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node';
import { isDeepStrictEqual } from 'node:util';
import { toEntity } from './toEntity';

export type FleetEntityProviderOptions = {
  auth: AuthService;
  clusterRegistration: ClusterRegistrationService;
  events: EventsService;
  logger: LoggerService;
  scheduler: SchedulerService;
};

// Other replicas write too, so now and then everything is sent.
const FULL_SYNC_MS = 10 * 60_000;

/** Sends the catalog what changed in the fleet. Only a complete reading removes anything. */
export class FleetEntityProvider implements EntityProvider {
  /** What the catalog holds, by entity reference, as far as this replica knows. */
  private sent?: Map<string, DeferredEntity>;
  private trustedUntil = 0;

  constructor(private readonly options: FleetEntityProviderOptions) {}

  getProviderName(): string {
    return PLUGIN_ID;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { events, logger, scheduler } = this.options;
    const sync = coalesce(() =>
      this.sync(connection).catch((error: Error) => {
        logger.warn(
          `Cannot read the fleet, so the catalog keeps what it has: ${error.message}`,
        );
      }),
    );
    await events.subscribe({
      id: PLUGIN_ID,
      topics: [FLEET_CHANGED_TOPIC],
      onEvent: sync,
    });
    // Events can be lost.
    await scheduler.scheduleTask({
      id: `${PLUGIN_ID}-entities`,
      frequency: { minutes: 1 },
      initialDelay: { seconds: 2 },
      timeout: { minutes: 10 },
      fn: sync,
    });
  }

  private async sync(connection: EntityProviderConnection): Promise<void> {
    const { auth, clusterRegistration } = this.options;
    const { items, complete } = await clusterRegistration.listFleet({
      credentials: await auth.getOwnServiceCredentials(),
    });
    const current = new Map<string, DeferredEntity>(
      items.map(item => [
        item.entityRef,
        { entity: toEntity(item), locationKey: PLUGIN_ID },
      ]),
    );

    const before = Date.now() < this.trustedUntil ? this.sent : undefined;
    // If the mutation fails, what the catalog holds is unknown.
    this.sent = undefined;
    if (complete && !before) {
      this.trustedUntil = Date.now() + FULL_SYNC_MS;
      await connection.applyMutation({
        type: 'full',
        entities: [...current.values()],
      });
    } else {
      const added = [...current].filter(
        ([ref, entity]) => !isDeepStrictEqual(before?.get(ref), entity),
      );
      const removed = complete
        ? [...(before ?? [])].filter(([ref]) => !current.has(ref))
        : [];
      if (added.length + removed.length > 0) {
        await connection.applyMutation({
          type: 'delta',
          added: added.map(([, entity]) => entity),
          removed: removed.map(([, entity]) => entity),
        });
      }
    }
    this.sent = complete ? current : undefined;
  }
}
