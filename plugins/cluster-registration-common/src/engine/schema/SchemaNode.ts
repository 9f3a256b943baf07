import type { JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import type { PathSegments } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { isJsonObject, objectOf, own } from '../manifest/json';
import { childSchema } from './childSchema';
import type { Schema } from './Schema';

/** A value in a document, with its schema and its earlier self where there is one. */
export type SchemaNode = {
  schema: Schema;
  value: JsonValue;
  old?: JsonValue;
  segments: PathSegments;
  parent?: SchemaNode;
  /** Kept once it is known, as every wrong child of a large map asks. */
  unchanged?: boolean;
};

/** What tells an item of a keyed list from the others. */
export function keyOf(item: JsonValue, keys: string[]): string {
  return JSON.stringify(keys.map(key => isJsonObject(item) && own(item, key)));
}

function itemsOf(parent: SchemaNode, items: JsonValue[]): SchemaNode[] {
  const { schema, old, segments } = parent;
  // Only the items of a keyed list can be matched with their earlier selves.
  const keys = schema['x-kubernetes-list-map-keys'];
  const earlier =
    keys && Array.isArray(old)
      ? new Map(old.map(item => [keyOf(item, keys), item]))
      : undefined;
  return items.map((value, index) => ({
    schema: schema.items ?? {},
    value,
    old: keys && earlier?.get(keyOf(value, keys)),
    segments: [...segments, index],
    parent,
  }));
}

/** The items, or those fields that the schema describes. */
export function childrenOf(parent: SchemaNode): SchemaNode[] {
  const { value: holder, old, segments } = parent;
  if (Array.isArray(holder)) {
    return parent.schema.items ? itemsOf(parent, holder) : [];
  }
  const children: SchemaNode[] = [];
  for (const [key, value] of Object.entries(objectOf(holder))) {
    const schema = childSchema(parent.schema, key);
    if (schema && value !== undefined) {
      children.push({
        schema,
        value,
        old: isJsonObject(old) ? own(old, key) : undefined,
        segments: [...segments, key],
        parent,
      });
    }
  }
  return children;
}

function isUnchanged(node: SchemaNode): boolean {
  const { value, old, parent } = node;
  node.unchanged ??=
    old === undefined
      ? parent !== undefined && isUnchanged(parent)
      : isEqual(value, old);
  return node.unchanged;
}

export function asInherited(finding: Finding): Finding {
  const note = 'It was so before, and the API server lets that pass.';
  return {
    ...finding,
    severity: 'warning',
    hint: [finding.hint, note].filter(Boolean).join(' '),
  };
}

/** The API server's ratcheting: what an update leaves alone may stay wrong. */
export function ratchet(node: SchemaNode, findings: Finding[]): Finding[] {
  return findings.length > 0 && isUnchanged(node)
    ? findings.map(asInherited)
    : findings;
}
