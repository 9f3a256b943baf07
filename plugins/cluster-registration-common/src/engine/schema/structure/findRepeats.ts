import type { JsonValue } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import { formatPath } from '../../findings/fieldPath';
import { errorAt, quote } from '../../findings/findings';
import { isJsonObject } from '../../manifest/json';
import { ownChoices } from '../ownChoices';
import { type SchemaNode, keyOf } from '../SchemaNode';

function inOrder(item: JsonValue): string {
  return JSON.stringify(isJsonObject(item) ? ownChoices(item, {}) : item);
}

/** Items that a set or a keyed list holds twice. */
export function findRepeats({
  schema,
  value,
  segments,
}: SchemaNode): Finding[] {
  const keys = schema['x-kubernetes-list-map-keys'];
  const isSet = schema['x-kubernetes-list-type'] === 'set';
  if (!Array.isArray(value) || !(keys || isSet)) {
    return [];
  }
  const seen = new Set<string>();
  const repeat = value.find(
    item =>
      seen.size === seen.add(keys ? keyOf(item, keys) : inOrder(item)).size,
  );
  if (repeat === undefined) {
    return [];
  }
  const [message, hint] = keys
    ? [`Two entries have the same ${keys.join(' and ')}.`, 'Give each its own.']
    : [`${quote(repeat)} is listed twice.`, 'List it once.'];
  return [errorAt(formatPath(segments), 'invalid-value', message, hint)];
}
