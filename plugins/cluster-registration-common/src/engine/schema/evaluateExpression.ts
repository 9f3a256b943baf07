import type { JsonValue } from '@backstage/types';
import { type CelValue, isCelList, isCelMap, isCelUint } from '@bufbuild/cel';
import { toJson } from '@bufbuild/protobuf';
import { isReflectMessage } from '@bufbuild/protobuf/reflect';
import { base64Encode } from '@bufbuild/protobuf/wire';
import mapValues from 'lodash/mapValues';
import type { Schema } from './Schema';
import { compileCel } from './cel/compileCel';
import { evaluateCel } from './cel/evaluateCel';
import { OPTIONAL } from './cel/library/optionals';
import { toCel } from './cel/toCel';

export type ExpressionResult =
  | { outcome: 'value'; value: JsonValue | undefined }
  /** It has no value for this input, as when it reads a field that is absent. */
  | { outcome: 'failed'; reason: string }
  /** It cannot be run here, which says nothing about the input. */
  | { outcome: 'unsupported'; reason: string };

function fromCel(value: CelValue): JsonValue | undefined {
  if (OPTIONAL.is(value)) {
    return (OPTIONAL.unwrap(value) as CelValue[]).map(fromCel)[0];
  }
  if (isCelList(value)) {
    return Array.from(value, item => fromCel(item) ?? null);
  }
  if (isCelMap(value)) {
    return Object.fromEntries(
      Array.from(value, ([key, item]) => [String(key), fromCel(item)]),
    );
  }
  if (isReflectMessage(value)) {
    return toJson(value.desc, value.message);
  }
  if (value instanceof Uint8Array) {
    return base64Encode(value);
  }
  const plain = isCelUint(value) ? value.value : value;
  if (typeof plain === 'bigint') {
    return Number(plain);
  }
  return plain && typeof plain === 'object' ? String(plain) : plain;
}

/**
 * Evaluates Kubernetes' CEL. A variable's schema, if given, types its numbers,
 * times and durations. An empty optional comes back as `undefined`.
 */
export function evaluateExpression(
  expression: string,
  variables: Record<string, JsonValue>,
  schemas: Record<string, Schema | undefined> = {},
): ExpressionResult {
  const result = evaluateCel(
    expression,
    mapValues(variables, (value, name) => toCel(value, schemas[name])),
  );
  return result.outcome === 'value'
    ? { outcome: 'value', value: fromCel(result.value) }
    : result;
}

/** Why an expression can never be evaluated, if that is so. */
export function expressionProblem(expression: string): string | undefined {
  const program = compileCel(expression);
  return 'problem' in program ? program.problem : undefined;
}
