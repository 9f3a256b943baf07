import type {
  DatabaseService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { coalesce } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import type { Services } from '../status/Services';
import { deliver } from './deliver';
import { NotificationStore } from './NotificationStore';
import { Notifier } from './Notifier';

type Options = Services<'registry' | 'fleet' | 'diagnoses' | 'entities'> & {
  database: DatabaseService;
  logger: LoggerService;
  notifications: NotificationService;
  scheduler: SchedulerService;
};

// Longer than any replica lags.
const KEEP_GONE_MS = 24 * 60 * 60_000;

/** Tells owners when their resources become ready or blocked. */
export async function startNotifications(options: Options): Promise<void> {
  const { database, logger, notifications, scheduler } = options;
  const store = await NotificationStore.create(database);
  const notifier = new Notifier(options, store);
  const send = coalesce(() =>
    deliver(store, notifications, logger).catch((error: Error) =>
      logger.warn('Cannot send notifications', error),
    ),
  );
  const every = (
    seconds: number,
    id: string,
    fn: () => Promise<void>,
  ): Promise<void> =>
    scheduler.scheduleTask({
      id,
      scope: 'local',
      frequency: { seconds },
      timeout: { minutes: 10 },
      fn,
    });

  await every(1, 'find-news', async () => {
    if (await notifier.review()) {
      // Not awaited, so that a slow send holds up no review.
      send();
    }
  });
  await every(5, 'send-notifications', send);
  await every(3600, 'forget-gone', () =>
    store.forgetGone(Date.now() - KEEP_GONE_MS),
  );
}
