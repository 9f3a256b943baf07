import type { JsonObject } from '@backstage/types';
import { OWNER_ANNOTATION } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { groupBy, minBy } from 'lodash';

type Key = { key: string; value: string; column: number };

/** What identifies a resource, and the line at which its document starts. */
type Salvaged = { value: JsonObject; line: number };

const KEY = new RegExp(
  `(^|[{,])([ \\t\\xa0\\xc2-]*)["']?(apiVersion|kind|metadata|spec|status|name|namespace|${OWNER_ANNOTATION})["']?[ \\t]*:[ \\t]*["']?([^\\s"',{}#]*)`,
  'gm',
);
const SECTIONS = ['metadata', 'spec', 'status'];

// More than any indentation, so that what is inside braces counts as deeper.
const COLUMNS_PER_BRACE = 1000;

function keysIn(text: string): Key[] {
  let [braces, at] = [0, 0];
  return Array.from(text.matchAll(KEY), found => {
    const [, start, indent, key, value] = found;
    for (; at < found.index + start.length; at++) {
      braces += Number(text[at] === '{') - Number(text[at] === '}');
    }
    const column = braces * COLUMNS_PER_BRACE + (start ? 0 : indent.length);
    return { key, value, column };
  });
}

function metadataFrom(keys: Key[], start: number, names: string[]): JsonObject {
  let end = start + 1;
  while (end < keys.length && !SECTIONS.includes(keys[end].key)) {
    end++;
  }
  const found = groupBy(keys.slice(start + 1, end), 'key');
  // Deeper down, the same keys are labels.
  const outermost = (key: string): string | undefined =>
    minBy(found[key], 'column')?.value || undefined;
  const owner = outermost(OWNER_ANNOTATION);
  return {
    name:
      found.name?.find(({ value }) => names.includes(value))?.value ??
      outermost('name'),
    namespace: outermost('namespace'),
    ...(owner && { annotations: { [OWNER_ANNOTATION]: owner } }),
  };
}

/** A document holds several if it is a list, or if a `---` is missing. */
function resourcesIn(document: string, names: string[]): JsonObject[] {
  const keys = keysIn(document);
  const { kind: kinds, apiVersion: versions } = groupBy(keys, 'key');
  const root = minBy(kinds, 'column');
  if (!root) {
    return [];
  }
  const isList = kinds.some(
    ({ value, column }) => column === root.column && value.endsWith('List'),
  );
  const [kindsAt, versionsAt] = [kinds, versions].map(each =>
    groupBy(each, 'column'),
  );
  const counts = new Map<number, number>();
  const resources: JsonObject[] = [];
  const add = (start: number, kind: Key, version?: Key): void =>
    void resources.push({
      apiVersion: (version ?? minBy(versions, 'column'))?.value,
      kind: kind.value,
      metadata: metadataFrom(keys, start, names),
    });
  keys.forEach(({ key, column }, at) => {
    if (key === 'metadata' && (isList || column === root.column)) {
      const nth = counts.get(column) ?? 0;
      counts.set(column, nth + 1);
      const kind = kindsAt[column]?.[nth];
      if (kind) {
        add(at, kind, versionsAt[column]?.[nth]);
      }
    }
  });
  if (resources.length === 0) {
    // The fault is in the indentation of these very keys, or in the line of `metadata`.
    add(
      keys.findIndex(({ key }) => key === 'metadata'),
      root,
    );
  }
  return resources;
}

/**
 * Picks the kinds and names out of a text that does not parse.
 *
 * @param names - the likely ones, for a document that has several, as in a merge conflict
 */
export function salvage(text: string, names: string[]): Salvaged[] {
  let line = 1;
  return text.split(/^(?=---)/m).flatMap(document => {
    const start = line;
    line += document.split('\n').length - 1;
    return resourcesIn(document, names).map(value => ({ value, line: start }));
  });
}
