import type { JsonValue } from '@backstage/types';
import { formatPath, parsePath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt, warningAt } from '../findings/findings';
import { own } from '../manifest/json';
import { type Variables, compileCel } from './cel/compileCel';
import { evaluateCel } from './cel/evaluateCel';
import { optional } from './cel/library/optionals';
import { toCel } from './cel/toCel';
import { holdsRules } from './holdsRules';
import type { Schema, SchemaRule } from './Schema';
import { type SchemaNode, childrenOf, ratchet } from './SchemaNode';

const REASONS: Record<string, string> = {
  FieldValueDuplicate: 'A value comes twice. ',
  FieldValueForbidden: 'This is not allowed. ',
  FieldValueRequired: 'A value is required. ',
};

function sentence(text: string): string {
  return /[.!?]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`;
}

function messageOf(rule: SchemaRule, variables: Variables): string {
  const { message, messageExpression, reason = '' } = rule;
  const computed =
    messageExpression && evaluateCel(messageExpression, variables);
  const text = computed && computed.outcome === 'value' && computed.value;
  if (typeof text === 'string' && text.trim() && !text.trim().includes('\n')) {
    return text;
  }
  return message ?? `${own(REASONS, reason) ?? ''}Fails the rule ${rule.rule}`;
}

function pathOf({ fieldPath = '' }: SchemaRule, node: SchemaNode): string {
  const field = fieldPath.replace(
    /\['((?:\\.|[^'\\])*)'\]/g,
    (_, key: string) => `[${JSON.stringify(key.replace(/\\(.)/g, '$1'))}]`,
  );
  return formatPath([...node.segments, ...parsePath(field)]);
}

function checkRule(
  rule: SchemaRule,
  variables: Variables,
  node: SchemaNode,
): Finding[] {
  const result = evaluateCel(rule.rule, variables);
  if (result.outcome === 'value' && result.value === true) {
    return [];
  }
  const path = pathOf(rule, node);
  if (result.outcome === 'unsupported') {
    return [
      warningAt(
        path,
        'not-checked',
        `Not checked: ${sentence(rule.message ?? rule.rule)}`,
        `The rule cannot be run here: ${result.reason}.`,
      ),
    ];
  }
  const hint =
    result.outcome === 'failed'
      ? `The rule could not be evaluated: ${result.reason}.`
      : undefined;
  const error = errorAt(
    path,
    'rule',
    sentence(messageOf(rule, variables)),
    hint,
  );
  return hint || compileCel(rule.rule).readsOldSelf
    ? [error]
    : ratchet(node, [error]);
}

function checkAt(node: SchemaNode, rules: SchemaRule[] = []): Finding[] {
  const { schema, value, old = null } = node;
  if (rules.length === 0 || value === null) {
    return [];
  }
  const self = toCel(value, schema);
  const oldSelf = old === null ? undefined : toCel(old, schema);
  return rules.flatMap(rule => {
    if (rule.optionalOldSelf) {
      return checkRule(rule, { self, oldSelf: optional(oldSelf) }, node);
    }
    if (oldSelf !== undefined) {
      return checkRule(rule, { self, oldSelf }, node);
    }
    // A rule about change has nothing to say on creation.
    return compileCel(rule.rule).readsOldSelf
      ? []
      : checkRule(rule, { self }, node);
  });
}

function checkNode(node: SchemaNode): Finding[] {
  return holdsRules(node.schema)
    ? [
        ...checkAt(node, node.schema['x-kubernetes-validations']),
        ...childrenOf(node).flatMap(checkNode),
      ]
    : [];
}

/** Runs a schema's CEL rules on a value that has its defaults and the right types. */
export function checkRules(
  value: JsonValue,
  schema: Schema,
  old?: JsonValue,
): Finding[] {
  return checkNode({ schema, value, old, segments: [] });
}
