import { own } from '../manifest/json';
import type { Schema } from './Schema';

/** The schema of an object's field or of a map's value, if there is one. */
export function childSchema(schema: Schema, key: string): Schema | undefined {
  const { properties, additionalProperties } = schema;
  return (
    own(properties, key) ??
    (typeof additionalProperties === 'object'
      ? additionalProperties
      : undefined)
  );
}
