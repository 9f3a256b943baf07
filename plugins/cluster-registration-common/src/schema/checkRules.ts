import type { JsonValue } from '@backstage/types';
import type { CelInput } from '@bufbuild/cel';
import type { Finding } from '../findings/Finding';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '../findings/fieldPath';
import { errorAt } from '../findings/findings';
import { isJsonObject, own } from '../manifest/json';
import { childSchema } from './childSchema';
import { evaluateCel, toCel } from './evaluateCel';
import { holdsRules } from './holdsRules';
import type { Schema, SchemaRule } from './Schema';

/** A value in the document, with its earlier self where there is one. */
type Node = {
  schema: Schema;
  value: JsonValue;
  old?: JsonValue;
  segments: PathSegments;
};

function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

function messageOf(
  rule: SchemaRule,
  variables: Record<string, CelInput>,
): string {
  const computed = rule.messageExpression
    ? evaluateCel(rule.messageExpression, variables)
    : undefined;
  return computed?.outcome === 'value' && typeof computed.value === 'string'
    ? computed.value
    : (rule.message ?? `Fails the rule ${rule.rule}`);
}

/** As on the API server, a rule about change has nothing to say on creation. */
function appliesOnCreation({ rule, optionalOldSelf }: SchemaRule): boolean {
  return Boolean(optionalOldSelf) || !/\boldSelf\b/.test(rule);
}

function checkRule(
  rule: SchemaRule,
  variables: Record<string, CelInput>,
  segments: PathSegments,
): Finding[] {
  const result = rule.optionalOldSelf
    ? { outcome: 'unsupported' as const, reason: 'it uses optional values' }
    : evaluateCel(rule.rule, variables);
  if (result.outcome === 'value' && result.value === true) {
    return [];
  }

  const field = (rule.fieldPath ?? '').replace(/\['([^']*)'\]/g, '["$1"]');
  const path = formatPath([...segments, ...parsePath(field)]);
  if (result.outcome === 'unsupported') {
    return [
      {
        severity: 'warning',
        code: 'not-checked',
        path,
        message: `Not checked: ${sentence(rule.message ?? rule.rule)}`,
        hint: `Only the API server can run this rule (${result.reason}).`,
      },
    ];
  }
  const hint =
    result.outcome === 'failed'
      ? `The rule could not be evaluated: ${result.reason}.`
      : undefined;
  return [errorAt(path, 'rule', sentence(messageOf(rule, variables)), hint)];
}

/** Only the items of a keyed list can be matched with their earlier selves. */
function earlierItem(item: JsonValue, list: Node): JsonValue | undefined {
  const keys = list.schema['x-kubernetes-list-map-keys'];
  if (!keys || !Array.isArray(list.old) || !isJsonObject(item)) {
    return undefined;
  }
  return list.old.find(
    old => isJsonObject(old) && keys.every(key => old[key] === item[key]),
  );
}

function childrenOf(node: Node): Node[] {
  const { schema, value, old, segments } = node;
  if (Array.isArray(value)) {
    return value.map((item, index) => ({
      schema: schema.items ?? {},
      value: item,
      old: earlierItem(item, node),
      segments: [...segments, index],
    }));
  }
  return Object.entries(isJsonObject(value) ? value : {}).map(
    ([key, child]) => ({
      schema: childSchema(schema, key) ?? {},
      value: child ?? null,
      old: isJsonObject(old) ? own(old, key) : undefined,
      segments: [...segments, key],
    }),
  );
}

function checkNode(node: Node): Finding[] {
  const { schema, value, old, segments } = node;
  if (!holdsRules(schema)) {
    return [];
  }
  const rules = (schema['x-kubernetes-validations'] ?? []).filter(
    rule => old !== undefined || appliesOnCreation(rule),
  );
  const inside = childrenOf(node).flatMap(checkNode);
  if (rules.length === 0 || value === null) {
    return inside;
  }
  const variables = {
    self: toCel(value, schema),
    ...(old !== undefined && { oldSelf: toCel(old, schema) }),
  };
  return [
    ...rules.flatMap(rule => checkRule(rule, variables, segments)),
    ...inside,
  ];
}

/** Runs a schema's CEL rules on a value that has its defaults and the right types. */
export function checkRules(
  value: JsonValue,
  schema: Schema,
  old?: JsonValue,
): Finding[] {
  return checkNode({ schema, value, old, segments: [] });
}

/**
 * Runs rules that the schema does not hold, as if they stood on its root. Both
 * values have their defaults.
 *
 * @public
 */
export function checkExtraRules(
  rules: SchemaRule[],
  value: JsonValue,
  schema: Schema,
  old?: JsonValue,
): Finding[] {
  const variables = {
    self: toCel(value, schema),
    ...(old !== undefined && { oldSelf: toCel(old, schema) }),
  };
  return rules
    .filter(rule => old !== undefined || appliesOnCreation(rule))
    .flatMap(rule => checkRule(rule, variables, []));
}
