import type { Core } from '../coreDeps';
import { runLocally } from '../runLocally';
import type { Services } from '../status/Services';
import { deliver } from './deliver';
import { NotificationStore } from './NotificationStore';
import { Notifier } from './Notifier';

type Options = Services<'registry' | 'fleet' | 'diagnoses' | 'entities'> &
  Core<'database' | 'logger' | 'notifications' | 'scheduler'>;

// Longer than any replica lags.
const KEEP_GONE_MS = 24 * 60 * 60_000;

/** Tells owners when their resources become ready or blocked. */
export async function startNotifications(options: Options): Promise<void> {
  const { database, logger, notifications, scheduler } = options;
  const store = await NotificationStore.create(database);
  const notifier = new Notifier(options, store);
  await runLocally(scheduler, 'find-news', 1_000, () => notifier.review());
  await runLocally(scheduler, 'send-notifications', 1_000, () =>
    deliver(store.outbox, notifications, logger),
  );
  await runLocally(scheduler, 'forget-gone', 60 * 60_000, () =>
    store.forgetGone(Date.now() - KEEP_GONE_MS),
  );
}
