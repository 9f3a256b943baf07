import type { JsonObject, JsonValue } from '@backstage/types';
import { type CelValue, celList, celMap } from '@bufbuild/cel';
import { create, fromJson } from '@bufbuild/protobuf';
import { reflect } from '@bufbuild/protobuf/reflect';
import { base64Decode } from '@bufbuild/protobuf/wire';
import { DurationSchema, TimestampSchema } from '@bufbuild/protobuf/wkt';
import memoize from 'lodash/memoize';
import { isJsonObject, own } from '../../manifest/json';
import { childSchema } from '../childSchema';
import { parseDuration } from '../formats/parseDuration';
import type { Schema } from '../Schema';
import { UNORDERED } from './library/operators';
import { STORED } from './library/optionals';

const KEYWORDS = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);

const ESCAPES: Record<string, string> = {
  __: '__underscores__',
  '.': '__dot__',
  '-': '__dash__',
  '/': '__slash__',
};

/** The names by which a rule can reach a field, with Kubernetes' escapes. */
const celNames = memoize((field: string): string[] =>
  KEYWORDS.has(field)
    ? [field, `__${field}__`]
    : [field.replace(/__|[./-]/g, match => ESCAPES[match])],
);

const timestamp = (text: string): CelValue =>
  reflect(TimestampSchema, fromJson(TimestampSchema, text));

function duration(text: string): CelValue {
  const total = parseDuration(text);
  const second = BigInt(1e9);
  return total === undefined
    ? text
    : reflect(
        DurationSchema,
        create(DurationSchema, {
          seconds: total / second,
          nanos: Number(total % second),
        }),
      );
}

const TYPED: Record<string, (text: string) => CelValue> = {
  byte: base64Decode,
  date: text => timestamp(`${text}T00:00:00Z`),
  'date-time': timestamp,
  duration,
};

function textToCel(text: string, { format = '' }: Schema): CelValue {
  try {
    return own(TYPED, format)?.(text) ?? text;
  } catch {
    // The check of its format reports it, and a rule that needs its type fails.
    return text;
  }
}

function objectToCel(object: JsonObject, schema: Schema): CelValue {
  const fields = new Map<string, CelValue>();
  for (const [key, child = null] of Object.entries(object)) {
    const converted = toCel(child, childSchema(schema, key));
    if (!own(schema.properties, key)) {
      fields.set(key, converted);
    } else if (child !== null) {
      celNames(key).forEach(name => fields.set(name, converted));
    }
  }
  const map = celMap(fields);
  STORED.add(map);
  return map;
}

/** A value as a rule sees it. Only the schema can tell an integer from a double, or a time from text. */
export function toCel(value: JsonValue, schema: Schema = {}): CelValue {
  if (Array.isArray(value)) {
    const list = celList(value.map(item => toCel(item, schema.items)));
    if (['set', 'map'].includes(schema['x-kubernetes-list-type'] ?? '')) {
      UNORDERED.set(list, schema['x-kubernetes-list-map-keys'] ?? []);
    }
    STORED.add(list);
    return list;
  }
  if (isJsonObject(value)) {
    return objectToCel(value, schema);
  }
  if (typeof value === 'string') {
    return textToCel(value, schema);
  }
  return Number.isInteger(value) && schema.type !== 'number'
    ? BigInt(value as number)
    : value;
}
