import {
  type PathSegments,
  type Schema,
  parsePath,
  topLevelSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omit from 'lodash/omit';

/** Nothing, if the field was all that there was to ask. */
function without(
  schema: Schema,
  [head, ...rest]: PathSegments,
): Schema | undefined {
  if (head === undefined) {
    return undefined;
  }
  const { items, properties, additionalProperties: values } = schema;
  if (items) {
    const left = without(items, rest);
    return left && { ...schema, items: left };
  }
  if (head === '*' && typeof values === 'object') {
    const left = without(values, rest);
    return left && { ...schema, additionalProperties: left };
  }
  if (!properties?.[head]) {
    return schema;
  }
  const left = without(properties[head], rest);
  const next = left ? { ...properties, [head]: left } : omit(properties, head);
  return Object.keys(next).length ? { ...schema, properties: next } : undefined;
}

/** A schema without the fields that the form is not to ask for. */
export function pruneSchema(schema: Schema, paths: string[]): Schema {
  const pruned = paths.reduce<Schema>(
    (left, path) => without(left, parsePath(path)) ?? {},
    schema,
  );
  const spec = topLevelSchema(pruned) ?? pruned.properties?.spec ?? pruned;
  return { ...pruned, properties: { ...pruned.properties, spec } };
}
