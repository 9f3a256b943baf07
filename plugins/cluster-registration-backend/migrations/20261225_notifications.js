// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('notified_sources', table => {
    table.comment(
      'The targets and profiles whose fleet has been taken in once',
    );
    table.string('source', 255).primary();
  });
  await knex.schema.createTable('notified_resources', table => {
    table.comment('What the owner of each resource was last told');
    table.string('resource', 600).primary();
    table
      .integer('revision')
      .notNullable()
      .comment('Guards each update against a race');
    table.text('told').notNullable().comment('As JSON');
    table
      .text('message')
      .comment('The notification that is still to be sent, as JSON');
    table
      .bigInteger('due_at')
      .index()
      .comment('When to send it, in milliseconds since 1970');
    table
      .bigInteger('gone_at')
      .comment('When the resource was seen to be gone');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('notified_resources');
  await knex.schema.dropTable('notified_sources');
};
