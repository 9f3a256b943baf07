import type { JsonObject, JsonValue } from '@backstage/types';
import { type PathSegments, formatPath } from '../../findings/fieldPath';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, suggest } from '../../findings/findings';
import { checkEmbeddedMetadata } from '../../manifest/checkMetadata';
import { isJsonObject, objectOf, own } from '../../manifest/json';
import { isDns1035Label } from '../../manifest/names';
import { childSchema } from '../childSchema';
import type { SchemaNode } from '../SchemaNode';
import { summaryOf } from '../summaryOf';

const OBJECT_FIELDS = ['apiVersion', 'kind', 'metadata'];

export function checkRequired({
  schema,
  value,
  segments,
}: SchemaNode): Finding[] {
  const required = (isJsonObject(value) && schema.required) || [];
  return required
    .filter(key => own(value as JsonObject, key) === undefined)
    .map(key =>
      errorAt(
        formatPath([...segments, key]),
        'missing-field',
        'A value is required.',
        summaryOf(childSchema(schema, key) ?? {}),
      ),
    );
}

/** A list hands its openness down to its items, and a resource's metadata has rules of its own. */
function isOpen({ schema, parent, segments }: SchemaNode): boolean {
  return Boolean(
    schema['x-kubernetes-preserve-unknown-fields'] ||
    schema.additionalProperties ||
    (parent && Array.isArray(parent.value) && isOpen(parent)) ||
    (parent?.schema['x-kubernetes-embedded-resource'] &&
      segments[segments.length - 1] === 'metadata'),
  );
}

function checkEmbedded(object: JsonObject, node: SchemaNode): Finding[] {
  const tests = {
    apiVersion: (text: string) => text !== '' && text.split('/').length <= 2,
    kind: (text: string) => isDns1035Label(text.toLowerCase()),
  };
  return [
    ...Object.entries(tests).flatMap(([key, test]) => {
      const [path, given] = [formatPath([...node.segments, key]), object[key]];
      if (given === undefined) {
        return errorAt(path, 'missing-field', 'A value is required.');
      }
      return typeof given === 'string' && test(given)
        ? []
        : errorAt(
            path,
            'invalid-value',
            `${quote(given)} is not a valid ${key}.`,
          );
    }),
    ...checkEmbeddedMetadata(object.metadata, [...node.segments, 'metadata']),
  ];
}

/** `additionalProperties: true` admits any value, but no field inside one. */
function fieldsInside(
  value: JsonValue = null,
  at: PathSegments,
): PathSegments[] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => fieldsInside(item, [...at, index]));
  }
  return Object.keys(objectOf(value)).map(key => [...at, key]);
}

/** Fields that the API server would drop, and what it asks of an embedded resource. */
export function checkFields(node: SchemaNode): Finding[] {
  const { schema, value, segments } = node;
  if (!isJsonObject(value)) {
    return [];
  }
  const embedded = schema['x-kubernetes-embedded-resource'];
  const unknown = Object.keys(isOpen(node) ? {} : value).filter(
    key =>
      !own(schema.properties, key) &&
      value[key] !== undefined &&
      !(embedded && OBJECT_FIELDS.includes(key)),
  );
  return [
    ...unknown.map(key =>
      errorAt(
        formatPath([...segments, key]),
        'unknown-field',
        'There is no such field.',
        suggest(key, Object.keys(schema.properties ?? {})),
      ),
    ),
    ...Object.keys(schema.additionalProperties === true ? value : {})
      .filter(key => !own(schema.properties, key))
      .flatMap(key => fieldsInside(value[key], [...segments, key]))
      .map(at =>
        errorAt(formatPath(at), 'unknown-field', 'There is no such field.'),
      ),
    ...(embedded ? checkEmbedded(value, node) : []),
  ];
}
