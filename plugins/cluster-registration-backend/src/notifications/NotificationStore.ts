import {
  type DatabaseService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import type { Knex } from 'knex';
import type { NotifiedState } from './evaluateObservation';

export type StoredState = {
  resource: string;
  revision: number;
  told: NotifiedState;
};
type PendingMessage = StoredState & { message: NotificationSendOptions };

type Row = {
  resource: string;
  revision: number;
  told: string;
  message: string | null;
  due_at: number | null;
  gone_at: number | null;
};

const PACKAGE =
  '@cluster-registration/backstage-plugin-cluster-registration-backend';

function fromRow({ resource, revision, told }: Row): StoredState {
  return { resource, revision, told: JSON.parse(told) };
}

/** What owners were told, and are still to be told. Of several replicas that write one revision, one succeeds. */
export class NotificationStore {
  static async create(database: DatabaseService): Promise<NotificationStore> {
    const knex = await database.getClient();
    if (!database.migrations?.skip) {
      await knex.migrate.latest({
        directory: resolvePackagePath(PACKAGE, 'migrations'),
      });
    }
    return new NotificationStore(knex);
  }

  private constructor(private readonly knex: Knex) {}

  /** Whether the state in which this source was first found has been stored. */
  async hasBaseline(source: string): Promise<boolean> {
    return Boolean(
      await this.knex('notified_sources').where({ source }).first(),
    );
  }

  async markBaseline(source: string): Promise<void> {
    await this.knex('notified_sources')
      .insert({ source })
      .onConflict('source')
      .ignore();
  }

  async read(resources: string[]): Promise<Map<string, StoredState>> {
    const rows = await this.rows().whereIn('resource', resources);
    return new Map(rows.map(row => [row.resource, fromRow(row)]));
  }

  /** Those that were there when last seen. */
  async resourcesOf(source: string): Promise<string[]> {
    const resources = await this.rows()
      .whereNull('gone_at')
      .where('resource', 'like', `${source}/%`)
      .pluck('resource');
    // An underscore in the pattern matches any character.
    return resources.filter(resource => resource.startsWith(`${source}/`));
  }

  /** Leaves those alone that another replica has added meanwhile. */
  async addAll(
    entries: { resource: string; told: NotifiedState }[],
  ): Promise<void> {
    if (entries.length) {
      const rows = entries.map(({ resource, told }) => ({
        resource,
        revision: 1,
        told: JSON.stringify(told),
      }));
      await this.rows().insert(rows).onConflict('resource').ignore();
    }
  }

  /**
   * A newer state replaces a message that is still unsent.
   *
   * @param revision - the one that was read, or 0 if there was none
   * @returns false if another replica wrote first
   */
  async write(
    resource: string,
    revision: number,
    told: NotifiedState,
    message: NotificationSendOptions | undefined,
  ): Promise<boolean> {
    if (revision === 0) {
      // Databases differ in how they report an ignored insert, so an update decides the race.
      const blank: NotifiedState = { state: 'gone', at: 0, diagnoses: [] };
      await this.rows()
        .insert({
          resource,
          revision,
          told: JSON.stringify(blank),
          gone_at: told.at,
        })
        .onConflict('resource')
        .ignore();
    }
    const updated = await this.rows()
      .where({ resource, revision })
      .update({
        revision: revision + 1,
        told: JSON.stringify(told),
        message: message ? JSON.stringify(message) : null,
        due_at: message ? 0 : null,
        gone_at: told.state === 'gone' ? told.at : null,
      });
    return updated === 1;
  }

  async dueMessages(limit: number): Promise<PendingMessage[]> {
    const rows = await this.rows()
      .where('due_at', '<=', Date.now())
      .orderBy('due_at')
      .limit(limit);
    return rows.map(row => ({
      ...fromRow(row),
      message: JSON.parse(row.message!),
    }));
  }

  /** Keeps other replicas off a message until then. False if one of them has it. */
  async claim(
    { resource, revision }: PendingMessage,
    until: number,
  ): Promise<boolean> {
    const updated = await this.rows()
      .where({ resource, revision })
      .where('due_at', '<=', Date.now())
      .update({ due_at: until });
    return updated === 1;
  }

  /** Without a time to try again, the message is done with. */
  async release(
    { resource, revision }: PendingMessage,
    retryAt?: number,
  ): Promise<void> {
    await this.rows()
      .where({ resource, revision })
      .update(retryAt ? { due_at: retryAt } : { due_at: null, message: null });
  }

  async forgetGone(before: number): Promise<void> {
    await this.rows().where('gone_at', '<', before).delete();
  }

  private rows(): Knex.QueryBuilder<Row, Row[]> {
    return this.knex<Row, Row[]>('notified_resources');
  }
}
