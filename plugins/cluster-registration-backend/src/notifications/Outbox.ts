import type { Knex } from 'knex';
import type { Message } from './messageFor';

/** The messages of one cause, of which some are due. Times are in milliseconds since 1970. */
export type Batch = {
  cause: string;
  /** Whether more resources can have this cause. */
  shared: boolean;
  firstDueAt: number;
  lastDueAt: number;
  /** How many of its resources have been told of, and are still in that state. */
  told: number;
  lockedUntil: number;
  openedAt?: number;
  sentAt?: number;
};

// PostgreSQL's driver gives big integers as text.
type Integer = string | number | null;

type BatchRow = { cause: string; resource: string } & Record<
  'first' | 'last' | 'told' | 'locked' | 'opened' | 'sent',
  Integer
>;

const toNumber = (value: Integer): number | undefined =>
  value === null ? undefined : Number(value);

/** The sending side of the store. One replica at a time sends for a cause. */
export class Outbox {
  constructor(private readonly knex: Knex) {}

  /** Those that no replica is sending, the oldest first. */
  async dueBatches(): Promise<Batch[]> {
    const now = Date.now();
    const rows = await this.knex('notified_resources as r')
      .leftJoin('notified_causes as c', 'c.cause', 'r.cause')
      .whereIn(
        'r.cause',
        this.resources().select('cause').where('due_at', '<=', now),
      )
      .whereRaw('coalesce(r.due_at, 0) <= ?', [now])
      .whereRaw('coalesce(c.locked_until, 0) <= ?', [now])
      .groupBy('r.cause')
      .min({
        resource: 'r.resource',
        first: 'r.due_at',
        locked: 'c.locked_until',
        opened: 'c.opened_at',
        sent: 'c.sent_at',
      })
      .max({ last: 'r.due_at' })
      .orderBy('first')
      .select<BatchRow[]>(
        'r.cause',
        this.knex.raw('count(*) - count(r.due_at) as told'),
      );
    return rows.map(row => ({
      cause: row.cause,
      shared: row.cause !== row.resource,
      firstDueAt: Number(row.first),
      lastDueAt: Number(row.last),
      told: Number(row.told),
      lockedUntil: Number(row.locked),
      openedAt: toNumber(row.opened),
      sentAt: toNumber(row.sent),
    }));
  }

  /**
   * Keeps other replicas off a cause until then, and gives its messages, the newest first.
   * Nothing if another replica came first.
   *
   * @param openedAt - if it is not the batch's own, those that were told of before are left out
   */
  async take(
    batch: Batch,
    openedAt: number,
    until: number,
  ): Promise<Message[] | undefined> {
    const { cause, lockedUntil } = batch;
    const isNew = openedAt !== batch.openedAt;
    await this.causes()
      .insert({ cause, locked_until: 0, opened_at: openedAt })
      .onConflict('cause')
      .ignore();
    const locked = await this.causes()
      .where({ cause, locked_until: lockedUntil })
      .update({
        locked_until: until,
        ...(isNew && { opened_at: openedAt, sent_at: null }),
      });
    if (locked !== 1) {
      return undefined;
    }
    if (isNew) {
      await this.resources()
        .where({ cause, due_at: null })
        .update({ cause: null, message: null });
    }
    // With a new revision, no replica can take these for unsent any more.
    const taken = await this.resources()
      .where({ cause })
      .where('due_at', '<=', Date.now())
      .update({
        taken_at: Date.now(),
        revision: this.knex.raw('revision + 1'),
      });
    const messages: string[] = taken
      ? await this.taken(cause)
          .orderBy([{ column: 'taken_at', order: 'desc' }, 'resource'])
          .pluck('message')
      : [];
    return messages.map(message => JSON.parse(message));
  }

  /** Without a time to try again, what was taken is done with. */
  async release({ cause }: Batch, retryAt?: number): Promise<void> {
    const now = Date.now();
    if (!retryAt) {
      await this.taken(cause).update({ due_at: null });
    }
    await this.causes()
      .where({ cause })
      .update(
        retryAt
          ? { locked_until: retryAt }
          : { locked_until: now, sent_at: now },
      );
  }

  async forget(before: number): Promise<void> {
    await this.causes().where('locked_until', '<', before).delete();
  }

  private taken(cause: string): Knex.QueryBuilder {
    return this.resources().where({ cause }).whereNotNull('taken_at');
  }

  private resources(): Knex.QueryBuilder {
    return this.knex('notified_resources');
  }

  private causes(): Knex.QueryBuilder {
    return this.knex('notified_causes');
  }
}
