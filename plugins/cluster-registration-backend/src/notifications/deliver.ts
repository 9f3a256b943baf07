import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { clamp } from 'lodash';
import type { NotificationStore } from './NotificationStore';

const MESSAGES_PER_ROUND = 50;
// If a replica dies while it sends, another takes over after this.
const CLAIM_MS = 10 * 60_000;
const MIN_PAUSE_MS = 2_000;
const MAX_PAUSE_MS = 15 * 60_000;
const GIVE_UP_MS = 24 * 60 * 60_000;

/** Sends the notifications that are due. One that fails is tried again for a day, ever more rarely. */
export async function deliver(
  store: NotificationStore,
  notifications: NotificationService,
  logger: LoggerService,
): Promise<void> {
  for (const pending of await store.dueMessages(MESSAGES_PER_ROUND)) {
    if (!(await store.claim(pending, Date.now() + CLAIM_MS))) {
      continue;
    }
    const retryAt = await notifications.send(pending.message).then(
      () => undefined,
      (error: Error) => {
        // The service has no other way to say that the portal lacks the notifications plugin.
        const level = /status 404$/.test(error.message) ? 'debug' : 'warn';
        logger[level](
          `Cannot notify the owner of ${pending.resource}: ${error.message}`,
        );
        const age = Date.now() - pending.told.at;
        return age < GIVE_UP_MS
          ? Date.now() + clamp(age, MIN_PAUSE_MS, MAX_PAUSE_MS)
          : undefined;
      },
    );
    await store.release(pending, retryAt);
  }
}
