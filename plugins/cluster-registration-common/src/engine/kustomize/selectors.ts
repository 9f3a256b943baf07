import type { JsonObject, JsonValue } from '@backstage/types';
import { objectOf, own } from '../manifest/json';
import { compilePattern } from '../schema/compilePattern';
import type { Build, ResourceId } from './types';

const ID_PARTS = ['group', 'version', 'kind', 'name', 'namespace'] as const;
const REQUIREMENT =
  /^(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\(([^()]*)\))?$/;

export function idOf({ apiVersion, kind, metadata }: JsonObject): ResourceId {
  const [version, group = ''] = String(apiVersion ?? '')
    .split('/')
    .reverse();
  const { name, namespace } = objectOf(metadata);
  return {
    group,
    version,
    kind: String(kind ?? ''),
    name: String(name ?? ''),
    // Kustomize takes every kind that it does not know for a namespaced one.
    namespace: String(namespace || 'default'),
  };
}

/** The name, if a `target` can match no other. */
export function literalName({ name }: JsonObject): string | undefined {
  return typeof name === 'string' && /^[\w-]+$/.test(name) ? name : undefined;
}

function matchesLabels(
  selector: JsonValue | undefined,
  labels: JsonValue | undefined,
): boolean {
  const requirements = String(selector ?? '').match(/(?:[^,(]|\([^)]*\))+/g);
  return (requirements ?? []).every(text => {
    const found = REQUIREMENT.exec(text.trim());
    if (!found) {
      throw new Error(`the selector ${JSON.stringify(text)} cannot be read`);
    }
    const [, not, key, sign, one, word, several] = found;
    const value = own(objectOf(labels), key);
    const values = (one ?? several)?.split(',').map(each => each.trim());
    const holds =
      value !== undefined && (values?.includes(String(value)) ?? true);
    return holds !== (Boolean(not) || sign === '!=' || word === 'notin');
  });
}

/** For a `target`, whose parts are patterns. A resource also answers to its original name and namespace. */
export function selectorFor(target: JsonObject): (build: Build) => boolean {
  const matches = (part: keyof ResourceId, value: string): boolean => {
    const pattern = String(target[part] ?? '');
    return /^[\w-]*$/.test(pattern)
      ? pattern === '' || pattern === value
      : compilePattern(pattern).matches(value);
  };
  return ({ ids, manifest }) => {
    const [first, current] = [ids[0], ids.at(-1)!];
    const { labels, annotations } = objectOf(manifest.metadata);
    return (
      ID_PARTS.every(
        part =>
          matches(part, current[part]) ||
          (part.startsWith('name') && matches(part, first[part])),
      ) &&
      matchesLabels(target.labelSelector, labels) &&
      matchesLabels(target.annotationSelector, annotations)
    );
  };
}

/** For the `source` of a replacement, whose parts are plain text. */
export function isNamedBy(reference: JsonObject, { ids }: Build): boolean {
  return ids.some(id =>
    ID_PARTS.every(part => !reference[part] || reference[part] === id[part]),
  );
}
