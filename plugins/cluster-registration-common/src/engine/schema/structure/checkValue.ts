import type { JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import type { Finding } from '../../findings/Finding';
import { formatPath } from '../../findings/fieldPath';
import { errorAt, quote, suggest } from '../../findings/findings';
import { isJsonObject } from '../../manifest/json';
import { compilePattern } from '../compilePattern';
import { stringFormat } from '../formats/stringFormat';
import type { Schema } from '../Schema';
import type { SchemaNode } from '../SchemaNode';
import { summaryOf } from '../summaryOf';

type ValueFault = (Pick<Finding, 'message'> & Partial<Finding>) | undefined;

const ONLY_NEWER = {
  severity: 'warning',
  hint: 'Kubernetes 1.34 lets this pass, but the controller or a later version may not.',
} as const;

function countFault(
  count: number,
  [least = 0, most = Infinity]: (number | undefined)[],
  unit: string,
): ValueFault {
  const units = (limit: number): string =>
    `${limit} ${unit}${limit === 1 ? '' : 's'}`;
  if (count < least) {
    return { message: `Must have at least ${units(least)}.` };
  }
  return count > most
    ? { message: `Must have at most ${units(most)}, not ${count}.` }
    : undefined;
}

function textFault(text: string, schema: Schema): ValueFault {
  const { pattern, minLength, maxLength } = schema;
  const format = stringFormat(schema.format);
  // Text in the wrong form is often too long as well, which says less.
  if (pattern && !compilePattern(pattern).test(text)) {
    return {
      message: text
        ? `${quote(text)} does not have the right form.`
        : 'A value is required.',
      hint: `${summaryOf(schema) ?? ''} It must match ${pattern}`.trim(),
    };
  }
  const length = [...text].length;
  return (
    countFault(length, [minLength, maxLength], 'character') ??
    (format && !format.test(text)
      ? {
          message: `${quote(text)} is not ${format.noun}.`,
          ...(schema.format?.startsWith('k8s-') && ONLY_NEWER),
        }
      : undefined)
  );
}

function numberFault(value: number, schema: Schema): ValueFault {
  const { minimum = -Infinity, maximum = Infinity, multipleOf } = schema;
  if (schema.exclusiveMinimum ? value <= minimum : value < minimum) {
    const relation = schema.exclusiveMinimum ? 'more than' : 'at least';
    return { message: `Must be ${relation} ${minimum}.` };
  }
  if (schema.exclusiveMaximum ? value >= maximum : value > maximum) {
    const relation = schema.exclusiveMaximum ? 'less than' : 'at most';
    return { message: `Must be ${relation} ${maximum}.` };
  }
  const times = multipleOf ? value / multipleOf : 0;
  if (Math.abs(times - Math.round(times)) > 1e-9) {
    return { message: `Must be a multiple of ${multipleOf}.` };
  }
  return schema.format === 'int32' && (value >= 2 ** 31 || value < -(2 ** 31))
    ? { message: `${value} does not fit into 32 bits.`, ...ONLY_NEWER }
    : undefined;
}

function faultOf(value: JsonValue, schema: Schema): ValueFault {
  const { enum: allowed, minProperties, maxProperties } = schema;
  if (allowed?.length && !allowed.some(each => isEqual(each, value))) {
    return {
      message: `${quote(value)} is not allowed here.`,
      hint: suggest(String(value), allowed.map(String)),
    };
  }
  if (typeof value === 'string') {
    return textFault(value, schema);
  }
  if (typeof value === 'number') {
    return numberFault(value, schema);
  }
  if (Array.isArray(value)) {
    return countFault(value.length, [schema.minItems, schema.maxItems], 'item');
  }
  const keys = isJsonObject(value) && Object.keys(value);
  return keys
    ? countFault(keys.length, [minProperties, maxProperties], 'field')
    : undefined;
}

/** The first bound, pattern, format or enumeration that a value of the right type breaks. */
export function checkValue({ schema, value, segments }: SchemaNode): Finding[] {
  const fault = faultOf(value, schema);
  if (!fault) {
    return [];
  }
  const path = formatPath(segments);
  const error = errorAt(
    path,
    'invalid-value',
    fault.message,
    summaryOf(schema),
  );
  return [{ ...error, ...fault }];
}
