import type { Schema } from './Schema';

const known = new WeakMap<Schema, boolean>();

/** Whether a schema node or any below it has a CEL rule. Most have none, and need no visit. */
export function holdsRules(schema: Schema): boolean {
  let holds = known.get(schema);
  if (holds === undefined) {
    const { properties = {}, additionalProperties, items } = schema;
    holds =
      Boolean(schema['x-kubernetes-validations']) ||
      [...Object.values(properties), additionalProperties, items].some(
        child => typeof child === 'object' && holdsRules(child),
      );
    known.set(schema, holds);
  }
  return holds;
}
