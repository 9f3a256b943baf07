import type { JsonValue } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import { formatPath } from '../../findings/fieldPath';
import { errorAt, quote } from '../../findings/findings';
import { isJsonObject, own } from '../../manifest/json';
import { isInexact } from '../../manifest/checkNumbers';
import type { SchemaNode } from '../SchemaNode';

const TYPES: Record<string, [noun: string, (value: JsonValue) => boolean]> = {
  array: ['a list', Array.isArray],
  boolean: ['true or false', value => typeof value === 'boolean'],
  integer: [
    'a whole number',
    value => Number.isInteger(value) && Math.abs(Number(value)) <= 2 ** 63,
  ],
  number: ['a number', Number.isFinite],
  object: ['a set of fields', isJsonObject],
  string: ['text', value => typeof value === 'string'],
};

export function checkType({ schema, value, segments }: SchemaNode): Finding[] {
  const types = schema['x-kubernetes-int-or-string']
    ? ['integer', 'string']
    : [schema.type ?? ''];
  if (
    (value === null && schema.nullable) ||
    types.some(type => own(TYPES, type)?.[1](value) ?? true)
  ) {
    return [];
  }
  const path = formatPath(segments);
  const expected = types.map(type => TYPES[type][0]).join(' or ');
  const message = `Must be ${expected}, not ${quote(value)}.`;
  if (types.includes('string') && typeof value !== 'object') {
    return [errorAt(path, 'not-a-string', message, 'Put it in quotes.')];
  }
  const quotedByMistake =
    typeof value === 'string' && /^(?:true|false|-?\d+)$/.test(value);
  // A form sends such digits as text, though nobody typed quotes.
  const hint = isInexact(Number(quotedByMistake && value))
    ? 'A number this large is exact only if you write it in the file by hand, without quotes.'
    : 'Leave out the quotes.';
  return [
    errorAt(path, 'wrong-type', message, quotedByMistake ? hint : undefined),
  ];
}
