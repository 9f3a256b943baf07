import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type ExpressionResult,
  evaluateExpression,
} from '../../schema/evaluateExpression';
import type { Schema } from '../../schema/Schema';

export type CelVariables = { self: JsonObject; oldSelf?: JsonObject };

export function run(
  expression: string,
  { self, oldSelf }: CelVariables,
  schema: Schema,
): ExpressionResult {
  return evaluateExpression(
    expression,
    { self, ...(oldSelf && { oldSelf }) },
    { self: schema, oldSelf: schema },
  );
}

/** Nothing where the expression reads a field that is absent. */
export function valueOf(
  expression: string,
  change: CelVariables,
  schema: Schema,
): JsonValue | undefined {
  const result = run(expression, change, schema);
  return result.outcome === 'value' ? result.value : undefined;
}

/** Without a condition, always. */
export function holds(
  condition: string | undefined,
  change: CelVariables,
  schema: Schema,
): boolean {
  return condition === undefined || valueOf(condition, change, schema) === true;
}
