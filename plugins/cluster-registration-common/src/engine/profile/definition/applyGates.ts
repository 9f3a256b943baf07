import mapValues from 'lodash/mapValues';
import omit from 'lodash/omit';
import pickBy from 'lodash/pickBy';
import { parsePath } from '../../findings/fieldPath';
import type { Schema } from '../../schema/Schema';
import type { ProfileDefinition, SchemaGate } from './ProfileDefinition';
import { schemaAt } from '../../schema/schemaAt';

export function isOpen(
  { ifSchemaHas, unlessSchemaHas }: SchemaGate,
  schema: Schema,
): boolean {
  const has = (path: string): boolean =>
    Boolean(schemaAt(schema, parsePath(path)));
  return (
    (!ifSchemaHas || has(ifSchemaHas)) &&
    !(unlessSchemaHas && has(unlessSchemaHas))
  );
}

function withoutGate<T extends SchemaGate>(item: T): T {
  return omit(item, 'ifSchemaHas', 'unlessSchemaHas') as T;
}

/** Leaves out what is meant for another release of the API. */
export function applyGates(
  definition: ProfileDefinition,
  schema: Schema,
): ProfileDefinition {
  const keep = <T extends SchemaGate>(items: T[]): T[] =>
    items.filter(item => isOpen(item, schema)).map(withoutGate);
  const { fields, choices, rules = [], status = {} } = definition;
  return {
    ...definition,
    fields: mapValues(
      pickBy(fields, field => isOpen(field, schema)),
      withoutGate,
    ),
    choices: choices?.map(choice => ({
      ...choice,
      options: keep(choice.options),
    })),
    rules: keep(rules),
    status: {
      ...status,
      facts: status.facts && keep(status.facts),
      diagnoses: keep(status.diagnoses ?? []),
    },
    changeNotes: keep(definition.changeNotes ?? []),
    decommissionNotes: keep(definition.decommissionNotes ?? []),
  };
}
