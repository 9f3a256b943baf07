import { type PathSegments, formatPath } from '../findings/fieldPath';
import { quote, suggest } from '../findings/findings';
import { childSchema } from './childSchema';
import type { Schema } from './Schema';
import { ANY } from '../manifest/fieldPatterns';

const ANYTHING: Schema = { 'x-kubernetes-preserve-unknown-fields': true };

function step(schema: Schema, key: string | number): Schema | undefined {
  if (schema.items) {
    return key === ANY || typeof key === 'number' ? schema.items : undefined;
  }
  const isOpen =
    schema['x-kubernetes-preserve-unknown-fields'] ||
    schema.additionalProperties === true;
  return childSchema(schema, String(key)) ?? (isOpen ? ANYTHING : undefined);
}

/** The schema of the field at a path, if there can be such a field. */
export function schemaAt(
  schema: Schema,
  segments: PathSegments,
): Schema | undefined {
  return segments.reduce<Schema | undefined>(
    (parent, key) => parent && step(parent, key),
    schema,
  );
}

/** Says where a path leaves the schema, or nothing if it does not. */
export function explainUnknownPath(
  schema: Schema,
  segments: PathSegments,
): { message: string; hint: string } | undefined {
  const at = segments.findIndex(
    (_, index) => !schemaAt(schema, segments.slice(0, index + 1)),
  );
  if (at < 0) {
    return undefined;
  }
  const parent = schemaAt(schema, segments.slice(0, at));
  return {
    message: `The schema has no field ${quote(formatPath(segments.slice(0, at + 1)))}.`,
    hint: parent?.items
      ? 'Its parent is a list: write [*] after it for any item.'
      : suggest(String(segments[at]), Object.keys(parent?.properties ?? {})),
  };
}
