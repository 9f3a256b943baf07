import type { JsonValue } from '@backstage/types';
import sortBy from 'lodash/sortBy';
import uniqBy from 'lodash/uniqBy';
import type { Finding } from '../findings/Finding';
import type { Schema } from './Schema';
import {
  type SchemaNode,
  asInherited,
  childrenOf,
  ratchet,
} from './SchemaNode';
import { checkAlternatives } from './structure/checkAlternatives';
import { checkFields, checkRequired } from './structure/checkFields';
import { checkType } from './structure/checkType';
import { checkValue } from './structure/checkValue';
import { findRepeats } from './structure/findRepeats';

function allNodes(node: SchemaNode, nodes: SchemaNode[] = []): SchemaNode[] {
  nodes.push(node);
  childrenOf(node).forEach(child => allNodes(child, nodes));
  return nodes;
}

function checkNode(node: SchemaNode): Finding[] {
  const wrongType = checkType(node);
  // A value of the wrong type breaks the other constraints too; once is enough.
  return wrongType.length > 0
    ? ratchet(node, wrongType)
    : ratchet(
        node,
        checkValue(node).concat(checkRequired(node), checkAlternatives(node)),
      ).concat(checkFields(node));
}

/**
 * Checks the types, bounds and field names of a value that has its defaults. It
 * follows the value and compiles nothing, so the schema's size costs no time.
 */
export function checkStructure(
  value: JsonValue,
  schema: Schema,
  old?: JsonValue,
): Finding[] {
  const nodes = allNodes({ schema, value, old, segments: [] });
  const repeats = nodes.flatMap(findRepeats);
  // The API server excuses every repeat if the old object had any.
  const excused =
    repeats.length > 0 &&
    old !== undefined &&
    allNodes({ schema, value: old, segments: [] }).flatMap(findRepeats).length;
  const findings = [
    ...nodes.flatMap(checkNode),
    ...(excused ? repeats.map(asInherited) : repeats),
  ];
  return uniqBy(sortBy(findings, 'severity'), 'path');
}
