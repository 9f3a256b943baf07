import { type PathSegments, formatPath } from '../../findings/fieldPath';
import { isJsonObject } from '../../manifest/json';
import { compilePattern } from '../compilePattern';
import type { Schema } from '../Schema';

const LISTS = [
  'required',
  'enum',
  'allOf',
  'anyOf',
  'oneOf',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-validations',
] as const;

function isPattern(pattern: string): boolean {
  try {
    return Boolean(compilePattern(pattern));
  } catch {
    return false;
  }
}

function ownFlaw(schema: Schema): [keyword: string, flaw: string] | undefined {
  const notList = LISTS.find(
    key => key in schema && !Array.isArray(schema[key]),
  );
  if (notList) {
    return [notList, 'is not a list'];
  }
  if (
    schema['x-kubernetes-validations']?.some(
      each => typeof each?.rule !== 'string',
    )
  ) {
    return ['x-kubernetes-validations', 'has an entry without a rule'];
  }
  if (typeof (schema.description ?? '') !== 'string') {
    return ['description', 'is not text'];
  }
  return schema.pattern && !isPattern(schema.pattern)
    ? ['pattern', 'is not an RE2 expression']
    : undefined;
}

function partsOf(schema: Schema): [PathSegments, unknown][] {
  const { properties, additionalProperties, items, not } = schema;
  const parts: [PathSegments, unknown][] = Object.entries(properties ?? {}).map(
    ([key, part]) => [['properties', key], part],
  );
  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const) {
    schema[keyword]?.forEach((part, at) => parts.push([[keyword, at], part]));
  }
  for (const [keyword, part] of Object.entries({
    additionalProperties,
    items,
    not,
  })) {
    if (part !== undefined && typeof part !== 'boolean') {
      parts.push([[keyword], part]);
    }
  }
  return parts;
}

/** The first thing in a hand-written schema that the checks could not work with. */
export function schemaFlaw(
  schema: unknown,
  at: PathSegments,
): string | undefined {
  if (!isJsonObject(schema)) {
    return `${formatPath(at)} is not a schema`;
  }
  const own = ownFlaw(schema);
  if (own) {
    return `${formatPath([...at, own[0]])} ${own[1]}`;
  }
  for (const [segments, part] of partsOf(schema)) {
    const flaw = schemaFlaw(part, [...at, ...segments]);
    if (flaw) {
      return flaw;
    }
  }
  return undefined;
}
