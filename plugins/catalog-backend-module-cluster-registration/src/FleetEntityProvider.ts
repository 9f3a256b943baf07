import type {
  AuthService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { EventsService } from '@backstage/plugin-events-node';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type FleetFeedService,
  FLEET_CHANGED_TOPIC,
  type FleetChange,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { randomUUID } from 'node:crypto';
import { type Delta, HeldEntities } from './HeldEntities';
import { readOwnEntities } from './readOwnEntities';
import { toEntity } from './toEntity';

type FleetEntityProviderOptions = {
  auth: AuthService;
  catalog: CatalogService;
  clusterRegistration: FleetFeedService;
  events: EventsService;
  logger: LoggerService;
  scheduler: SchedulerService;
};

const DAY_MS = 24 * 60 * 60_000;

/**
 * Passes the backend's deltas on to the catalog. Events can be lost, so it also
 * compares digests, and lists the fleet when they differ. Every catalog replica
 * does all of this, so none depends on the events that another has received.
 */
export class FleetEntityProvider implements EntityProvider {
  private readonly held = new HeldEntities();
  private hasReadCatalog = false;
  /** Both digests and the backend's time at the last listing. While they stay, another would find the same. */
  private compared?: string;
  private writing: Promise<unknown> = Promise.resolve();
  private connection?: EntityProviderConnection;

  constructor(private readonly options: FleetEntityProviderOptions) {}

  getProviderName(): string {
    return PLUGIN_ID;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { events, logger, scheduler } = this.options;
    this.connection = connection;
    const warn = (error: Error): void =>
      logger.warn(
        `Cannot follow the fleet, so the catalog keeps what it has: ${error.message}`,
      );
    const check = coalesce(() => this.check().catch(warn));

    await events.subscribe({
      id: `${PLUGIN_ID}-${randomUUID()}`,
      topics: [FLEET_CHANGED_TOPIC],
      onEvent: async ({ eventPayload }) => {
        const { replica, delta } = eventPayload as FleetChange;
        if (delta) {
          await this.applyDelta(delta, replica).catch(warn);
        }
        if (!delta || !this.hasReadCatalog) {
          // Not awaited, so that later events need not queue behind a listing.
          check();
        }
      },
    });
    await scheduler.scheduleTask({
      id: `${PLUGIN_ID}-entities`,
      scope: 'local',
      frequency: { seconds: 10 },
      initialDelay: { seconds: 2 },
      timeout: { minutes: 10 },
      fn: check,
    });
    await scheduler.scheduleTask({
      id: `${PLUGIN_ID}-forget-removed`,
      scope: 'local',
      frequency: { hours: 1 },
      timeout: { minutes: 1 },
      fn: () => this.held.forgetRemoved(Date.now() - DAY_MS),
    });
  }

  private applyDelta(
    { changed, removed }: Delta,
    replica: string,
  ): Promise<void> {
    const receivedAt = Date.now();
    // Until the catalog has been read, a tentative item might replace a better one.
    const usable = changed.filter(
      ({ tentative }) => this.hasReadCatalog || !tentative,
    );
    return this.write(
      () => ({ changed: this.held.lacking(usable), removed }),
      replica,
      receivedAt,
    );
  }

  private async check(): Promise<void> {
    const { auth, catalog, clusterRegistration } = this.options;
    const credentials = await auth.getOwnServiceCredentials();
    if (!this.hasReadCatalog) {
      this.held.addExisting(await readOwnEntities(catalog, credentials));
      this.hasReadCatalog = true;
    }
    const { digest, asOf } = await clusterRegistration.getFleetState({
      credentials,
    });
    const digests = [digest, this.held.digest, asOf].join();
    if (digest === this.held.digest || digests === this.compared) {
      return;
    }
    const askedAt = Date.now();
    const listing = await clusterRegistration.listFleet({ credentials });
    await this.write(
      () => this.held.compare(listing, askedAt),
      listing.replica,
      askedAt - 1,
    );
    this.compared = digests;
  }

  /** One at a time, and each delta is worked out when its turn comes. */
  private write(
    deltaNow: () => Delta,
    replica: string,
    at: number,
  ): Promise<void> {
    const written = this.writing.then(async () => {
      const delta = deltaNow();
      const { changed, removed } = delta;
      if (changed.length + removed.length === 0) {
        return;
      }
      try {
        await this.connection?.applyMutation({
          type: 'delta',
          added: changed.map(item => ({
            entity: toEntity(item),
            locationKey: PLUGIN_ID,
          })),
          removed: removed.map(entityRef => ({
            entityRef,
            locationKey: PLUGIN_ID,
          })),
        });
      } catch (error) {
        // It may have been committed all the same.
        this.held.markUnknown(
          changed
            .filter(({ tentative }) => !tentative)
            .map(({ entityRef }) => entityRef),
        );
        throw error;
      }
      this.held.record(delta, replica, at);
    });
    this.writing = written.catch(() => undefined);
    return written;
  }
}
