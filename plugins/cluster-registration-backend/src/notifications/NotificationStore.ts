import {
  type DatabaseService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';
import type { Remembered } from './evaluateAgainstHeard';
import type { Evaluation, NotifiedState } from './evaluateObservation';
import type { Message } from './messageFor';
import { Outbox } from './Outbox';

export type StoredState = Remembered & { revision: number };

/** Without a cause, it is sent by itself. */
export type Queued = { message: Message; cause?: string; dueAt: number };

type Row = {
  resource: string;
  revision: number;
  told: string;
  message: string | null;
  cause: string | null;
  due_at: number | null;
  taken_at: number | null;
  gone_at: number | null;
};

const PACKAGE =
  '@cluster-registration/backstage-plugin-cluster-registration-backend';

function fromRow(row: Row): StoredState {
  const { before, ...told } = JSON.parse(row.told);
  const unsent = row.due_at !== null && row.taken_at === null;
  return { revision: row.revision, told, before, unsent };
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

  readonly outbox: Outbox;

  private constructor(private readonly knex: Knex) {
    this.outbox = new Outbox(knex);
  }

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
    {
      told,
      before,
      keepsMessage,
    }: Omit<Remembered, 'unsent'> & Pick<Evaluation, 'keepsMessage'>,
    queued?: Queued,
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
        told: JSON.stringify({ ...told, before }),
        ...(!keepsMessage && {
          message: queued ? JSON.stringify(queued.message) : null,
          cause: queued ? (queued.cause ?? resource) : null,
          due_at: queued?.dueAt ?? null,
          taken_at: null,
        }),
        gone_at: told.state === 'gone' ? told.at : null,
      });
    return updated === 1;
  }

  async forgetGone(before: number): Promise<void> {
    await this.rows().where('gone_at', '<', before).delete();
    await this.outbox.forget(before);
  }

  private rows(): Knex.QueryBuilder<Row, Row[]> {
    return this.knex<Row, Row[]>('notified_resources');
  }
}
