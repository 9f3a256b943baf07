// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('notified_causes', table => {
    table.comment('The notification that the resources of one cause share');
    table.string('cause', 600).primary();
    table
      .bigInteger('locked_until')
      .notNullable()
      .comment('No replica sends it before, in milliseconds since 1970');
    table
      .bigInteger('opened_at')
      .notNullable()
      .comment('Tells it from earlier notifications of this cause');
    table.bigInteger('sent_at').comment('When it was last sent');
  });
  await knex.schema.alterTable('notified_resources', table => {
    table
      .string('cause', 600)
      .index()
      .comment('Messages with the same one are sent as one');
    table
      .bigInteger('taken_at')
      .comment('When sending the message was last tried');
  });
  await knex('notified_resources')
    .whereNotNull('message')
    .update({ cause: knex.ref('resource'), due_at: Date.now() });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('notified_resources', table => {
    table.dropIndex('cause');
    table.dropColumns('cause', 'taken_at');
  });
  await knex.schema.dropTable('notified_causes');
};
