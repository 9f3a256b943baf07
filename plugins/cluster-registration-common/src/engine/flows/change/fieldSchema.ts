import type { Finding } from '../../findings/Finding';
import { type PathSegments, formatPath } from '../../findings/fieldPath';
import { errorAt, quote, suggest } from '../../findings/findings';
import { childSchema } from '../../schema/childSchema';
import { isKeyedList } from '../../schema/itemKeys';
import type { Schema } from '../../schema/Schema';

const TEXT_MAP: Schema = {
  type: 'object',
  additionalProperties: { type: 'string' },
};

/** The part of a manifest that a change may name. */
export function changeableSchema(schema: Schema): Schema {
  return {
    type: 'object',
    properties: {
      metadata: {
        type: 'object',
        properties: { labels: TEXT_MAP, annotations: TEXT_MAP },
      },
      spec: schema.properties?.spec ?? {},
    },
  };
}

function takesAnything(schema: Schema): boolean {
  return (
    Boolean(schema['x-kubernetes-preserve-unknown-fields']) ||
    schema.additionalProperties === true ||
    Object.keys(schema).length === 0
  );
}

/** The paths of the fields of this name, however deep. */
function fieldsNamed(
  name: string,
  node: Schema,
  at: PathSegments,
): PathSegments[] {
  return Object.entries(node.properties ?? {}).flatMap(([key, child]) =>
    key === name ? [[...at, key]] : fieldsNamed(name, child, [...at, key]),
  );
}

function suggestField(name: string, node: Schema, at: PathSegments): string {
  const deeper = fieldsNamed(name, node, at).map(path =>
    quote(formatPath(path).replace(/^spec\./, '')),
  );
  return deeper.length
    ? `Did you mean ${deeper.join(' or ')}?`
    : suggest(name, Object.keys(node.properties ?? {}));
}

/** The schema of a field that a change names, or why there is no such field. */
export function fieldSchema(
  schema: Schema,
  segments: PathSegments,
): { schema: Schema } | { problem: Finding } {
  let node = changeableSchema(schema);
  for (const [index, key] of segments.entries()) {
    const child = isKeyedList(node)
      ? node.items
      : childSchema(node, String(key));
    if (!child && !takesAnything(node)) {
      return {
        problem: errorAt(
          formatPath(segments.slice(0, index + 1)),
          'unknown-field',
          'There is no such field.',
          node.items
            ? 'A list without keys is replaced whole: give all of it.'
            : suggestField(String(key), node, segments.slice(0, index)),
        ),
      };
    }
    node = child ?? {};
  }
  return { schema: node };
}
