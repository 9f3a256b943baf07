import type {
  AuthService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { EventsService } from '@backstage/plugin-events-node';
import { PLUGIN_ID } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type FleetFeedService,
  PROFILES_CHANGED_TOPIC,
  coalesce,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import { toTemplate } from './toTemplate';

type Options = {
  auth: AuthService;
  clusterRegistration: FleetFeedService;
  events: EventsService;
  logger: LoggerService;
  scheduler: SchedulerService;
};

const NAME = `${PLUGIN_ID}-templates`;
const VALID_ID = /^[a-z0-9](?:[-a-z0-9]{0,46}[a-z0-9])?$/;

/** Gives each configured profile a template. That of a profile that is not served stays, and says why. */
export class TemplateEntityProvider implements EntityProvider {
  constructor(private readonly options: Options) {}

  getProviderName(): string {
    return NAME;
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { events, logger, scheduler } = this.options;
    const sync = coalesce(() =>
      this.sync(connection).catch((error: Error) => {
        logger.warn(
          `Cannot read the profiles, so their templates stay as they are: ${error.message}`,
        );
      }),
    );
    await events.subscribe({
      id: NAME,
      topics: [PROFILES_CHANGED_TOPIC],
      onEvent: sync,
    });
    // Events can be lost.
    await scheduler.scheduleTask({
      id: NAME,
      frequency: { minutes: 1 },
      initialDelay: { seconds: 2 },
      timeout: { minutes: 1 },
      fn: sync,
    });
  }

  private async sync(connection: EntityProviderConnection): Promise<void> {
    const { auth, clusterRegistration } = this.options;
    const { items } = await clusterRegistration.listProfiles({
      credentials: await auth.getOwnServiceCredentials(),
    });
    await connection.applyMutation({
      type: 'full',
      entities: items
        .filter(
          ({ id, template }) =>
            VALID_ID.test(id) && template?.enabled !== false,
        )
        .map(profile => ({ entity: toTemplate(profile), locationKey: NAME })),
    });
  }
}
