import type { Finding } from '../../findings/Finding';
import { formatPath } from '../../findings/fieldPath';
import { errorAt, formatFinding } from '../../findings/findings';
import type { Schema } from '../Schema';
import { type SchemaNode, childrenOf } from '../SchemaNode';
import { checkRequired } from './checkFields';
import { checkType } from './checkType';
import { checkValue } from './checkValue';

/** How a value falls short of a part of `oneOf` and its like. These only ever add constraints. */
function faultsUnder(
  schema: Schema,
  { value, segments }: SchemaNode,
): Finding[] {
  const node = { schema, value, segments };
  const wrongType = checkType(node);
  return wrongType.length > 0
    ? wrongType
    : [
        ...checkValue(node),
        ...checkRequired(node),
        ...checkAlternatives(node),
        ...childrenOf(node).flatMap(child => faultsUnder(child.schema, child)),
      ];
}

/** The fields between which the alternatives choose, if each requires some of its own. */
function choicesOf(alternatives: Schema[]): string | undefined {
  const names = alternatives.map(({ required = [] }) => required.join(' and '));
  return names.includes('') || new Set(names).size < names.length
    ? undefined
    : names.join(', ');
}

function checkChoice(keyword: 'anyOf' | 'oneOf', node: SchemaNode): Finding[] {
  const alternatives = node.schema[keyword] ?? [];
  const faults = alternatives.map(each => faultsUnder(each, node));
  const fitting = faults.filter(each => each.length === 0).length;
  if (!faults.length || fitting === 1 || (fitting && keyword === 'anyOf')) {
    return [];
  }
  const choices = choicesOf(alternatives);
  const count = keyword === 'oneOf' ? 'exactly' : 'at least';
  const message = choices
    ? `Give ${count} one of: ${choices}.`
    : `Must fit ${count} one of ${faults.length} forms, and fits ${fitting || 'none'}.`;
  const hint =
    choices || fitting
      ? undefined
      : faults
          .map(([first]) => formatFinding({ ...first, hint: undefined }))
          .join(' Or ');
  return [errorAt(formatPath(node.segments), 'invalid-value', message, hint)];
}

function checkNot(node: SchemaNode): Finding[] {
  const { not } = node.schema;
  if (!not || faultsUnder(not, node).length > 0) {
    return [];
  }
  const message = not.required
    ? `Must not have ${not.required.join(' together with ')} like this.`
    : 'The schema rules this value out.';
  return [errorAt(formatPath(node.segments), 'invalid-value', message)];
}

/** `allOf`, `anyOf`, `oneOf` and `not`, none of which applies to null. */
export function checkAlternatives(node: SchemaNode): Finding[] {
  const { allOf = [], anyOf, oneOf, not } = node.schema;
  return node.value === null || !(allOf.length || anyOf || oneOf || not)
    ? []
    : [
        ...allOf.flatMap(each => faultsUnder(each, node)),
        ...checkChoice('anyOf', node),
        ...checkChoice('oneOf', node),
        ...checkNot(node),
      ];
}
