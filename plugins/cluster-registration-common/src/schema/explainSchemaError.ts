import type { JsonObject } from '@backstage/types';
import type { ErrorObject } from 'ajv';
import get from 'lodash/get';
import type { Finding } from '../findings/Finding';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import { errorAt, quote, suggest } from '../findings/findings';
import type { Schema } from './Schema';

export const LIST_MAP_KEYS = 'x-kubernetes-list-map-keys';

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  null: 'null',
  number: 'a number',
  object: 'a set of fields',
  string: 'text',
};

function segmentsOf(pointer: string, root: JsonObject): PathSegments {
  const segments: (string | number)[] = [];
  for (const part of pointer.split('/').slice(1)) {
    const key = part.replace(/~1/g, '/').replace(/~0/g, '~');
    segments.push(Array.isArray(get(root, segments)) ? Number(key) : key);
  }
  return segments;
}

function wrongType(path: string, value: unknown, types: string[]): Finding {
  const expected = types.map(type => TYPE_NAMES[type]).join(' or ');
  const message = `Must be ${expected}, not ${quote(value)}.`;
  if (types.includes('string') && typeof value !== 'object') {
    return errorAt(path, 'not-a-string', message, 'Put it in quotes.');
  }
  const quotedByMistake =
    typeof value === 'string' && /^(?:true|false|-?\d+)$/.test(value);
  const hint = quotedByMistake ? 'Leave out the quotes.' : undefined;
  return errorAt(path, 'wrong-type', message, hint);
}

/** Puts one of Ajv's errors into words for the person who wrote the value. */
export function explainSchemaError(
  error: ErrorObject,
  root: JsonObject,
): Finding {
  const segments = segmentsOf(error.instancePath, root);
  const path = formatPath(segments);
  const schema = (error.parentSchema ?? {}) as Schema;
  const { data, params } = error;

  switch (error.keyword) {
    case 'additionalProperties':
      return errorAt(
        formatPath([...segments, params.additionalProperty]),
        'unknown-field',
        'There is no such field.',
        suggest(
          params.additionalProperty,
          Object.keys(schema.properties ?? {}),
        ),
      );
    case 'required':
      return errorAt(
        formatPath([...segments, params.missingProperty]),
        'missing-field',
        'A value is required.',
        schema.properties?.[params.missingProperty]?.description,
      );
    case LIST_MAP_KEYS:
      return errorAt(
        path,
        'invalid-value',
        `Two entries have the same ${schema[LIST_MAP_KEYS]?.join(' and ')}.`,
        'Give each its own.',
      );
    case 'type':
      return wrongType(path, data, [params.type].flat());
    case 'enum':
      return errorAt(
        path,
        'invalid-value',
        `${quote(data)} is not allowed here.`,
        suggest(String(data), (schema.enum ?? []).map(String)),
      );
    case 'pattern':
      return errorAt(
        path,
        'invalid-value',
        data === ''
          ? 'A value is required.'
          : `${quote(data)} does not have the right form.`,
        schema.description ?? `It must match ${params.pattern}`,
      );
    default:
      return errorAt(
        path,
        'invalid-value',
        `The value ${error.message?.replace('NOT', 'not')}.`,
        schema.description,
      );
  }
}
