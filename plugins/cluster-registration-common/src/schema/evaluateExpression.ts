import type { JsonValue } from '@backstage/types';
import mapValues from 'lodash/mapValues';
import { compileProblem, evaluateCel, fromCel, toCel } from './evaluateCel';
import type { Schema } from './Schema';

/** @public */
export type ExpressionResult =
  | { outcome: 'value'; value: JsonValue | undefined }
  /** It has no value for this input, as when it reads a field that is absent. */
  | { outcome: 'failed'; reason: string }
  /** It cannot be run here, which says nothing about the input. */
  | { outcome: 'unsupported'; reason: string };

/**
 * Evaluates Kubernetes' CEL. A variable's schema, if given, types its numbers,
 * times and durations. An empty optional comes back as `undefined`.
 *
 * @public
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

/**
 * Why an expression can never be evaluated, if that is so.
 *
 * @public
 */
export function expressionProblem(expression: string): string | undefined {
  return compileProblem(expression);
}
