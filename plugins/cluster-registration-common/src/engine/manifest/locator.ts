import {
  type Document,
  type LineCounter,
  type Node,
  type Pair,
  type YAMLMap,
  isMap,
  isNode,
  isScalar,
  isSeq,
} from 'yaml';
import type { Finding } from '../findings/Finding';
import { parsePath } from '../findings/fieldPath';
import { kubernetesKey } from './kubernetesScalars';

type FoundNode = { key?: Node; value?: unknown };

// A map with thousands of wrong keys is searched for each of them.
const indexes = new WeakMap<YAMLMap, Map<unknown, Pair>>();

function pairsOf(map: YAMLMap): Map<unknown, Pair> {
  const index =
    indexes.get(map) ??
    new Map(
      map.items.map(pair => [
        isScalar(pair.key) && kubernetesKey(pair.key),
        pair,
      ]),
    );
  indexes.set(map, index);
  return index;
}

/** The deepest node that exists on the way to a field. */
function findNode({ contents }: Document, path: string): FoundNode {
  let found: FoundNode = { key: contents ?? undefined, value: contents };
  for (const segment of parsePath(path)) {
    const parent = found.value;
    const pair = isMap(parent) ? pairsOf(parent).get(segment) : undefined;
    const item = isSeq(parent) ? parent.items[Number(segment)] : undefined;
    const key = pair ? pair.key : item;
    if (!isNode(key)) {
      return { key: found.key };
    }
    found = { key, value: pair ? pair.value : item };
  }
  return found;
}

/** Makes the function that gives a finding its line in a document. */
export function locator(
  document: Document,
  lines: LineCounter,
): (finding: Finding) => Finding {
  return finding => {
    const { key, value } = findNode(document, finding.path);
    const located = {
      ...finding,
      line: lines.linePos(key?.range?.[0] ?? 0).line,
    };
    // The value has lost its spelling: 10.30 is 10.3 by now, and no is false.
    return finding.code === 'not-a-string' && isScalar(value) && value.source
      ? { ...located, hint: `Put it in quotes: "${value.source}".` }
      : located;
  };
}
