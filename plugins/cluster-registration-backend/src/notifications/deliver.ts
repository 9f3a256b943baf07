import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { clamp } from 'lodash';
import { digestOf } from '../digestOf';
import { combineMessages } from './combineMessages';
import type { Batch, Outbox } from './Outbox';

const MESSAGES_PER_ROUND = 50;
// If a replica dies while it sends, another takes over after this.
const CLAIM_MS = 10 * 60_000;
const MIN_PAUSE_MS = 2_000;
const MAX_PAUSE_MS = 15 * 60_000;
const GIVE_UP_MS = 24 * 60 * 60_000;

// A cause is sent once no resource has joined it for the first of these, or after the second.
const QUIET_MS = 5_000;
const MAX_GATHER_MS = 2 * 60_000;
// Each update marks the notification unread, and may be mailed, so they get ever rarer.
const MIN_UPDATE_MS = 15_000;
const MAX_UPDATE_MS = 10 * 60_000;
const UPDATE_BACKOFF = 4;
// After so long without an update, a cause gets a new notification.
const INCIDENT_MS = 60 * 60_000;

/** Whether the batch adds to a notification that was sent. */
function isUpdate({ told, sentAt = 0 }: Batch, now: number): boolean {
  return told > 0 && now - sentAt < INCIDENT_MS;
}

function isRipe(batch: Batch, now: number): boolean {
  const { shared, firstDueAt, lastDueAt, openedAt = 0, sentAt = 0 } = batch;
  const pause = clamp(
    (sentAt - openedAt) * UPDATE_BACKOFF,
    MIN_UPDATE_MS,
    MAX_UPDATE_MS,
  );
  const isGathered =
    now - lastDueAt >= QUIET_MS || now - firstDueAt >= MAX_GATHER_MS;
  return (
    !shared || (isGathered && (!isUpdate(batch, now) || now - sentAt >= pause))
  );
}

/**
 * Sends one notification for each cause that is due, or updates the one that was sent.
 * One that fails is tried again for a day, ever more rarely.
 */
export async function deliver(
  outbox: Outbox,
  notifications: NotificationService,
  logger: LoggerService,
): Promise<void> {
  const ripe = (await outbox.dueBatches()).filter(batch =>
    isRipe(batch, Date.now()),
  );
  for (const batch of ripe.slice(0, MESSAGES_PER_ROUND)) {
    const now = Date.now();
    // A send that is repeated, because its answer was lost, lands on the same notification too.
    const goesOn = !batch.sentAt || isUpdate(batch, now);
    const openedAt = (goesOn && batch.openedAt) || now;
    const messages = await outbox.take(batch, openedAt, now + CLAIM_MS);
    if (!messages) {
      continue;
    }
    let retryAt: number | undefined;
    try {
      if (messages.length) {
        const scope = digestOf([batch.cause, openedAt]);
        await notifications.send(combineMessages(messages, scope));
      }
    } catch (error) {
      const { message } = error as Error;
      // The service has no other way to say that the portal lacks the notifications plugin.
      const level = /status 404$/.test(message) ? 'debug' : 'warn';
      logger[level](
        `Cannot send the notification "${messages[0].payload.title}": ${message}`,
      );
      const age = Date.now() - batch.firstDueAt;
      if (age < GIVE_UP_MS) {
        retryAt = Date.now() + clamp(age, MIN_PAUSE_MS, MAX_PAUSE_MS);
      }
    }
    await outbox.release(batch, retryAt);
  }
}
