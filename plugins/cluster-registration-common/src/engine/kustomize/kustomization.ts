import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { rewriteDocument } from '../edit/rewriteDocument';
import { readYaml } from '../manifest/readYaml';
import { writeYaml } from '../manifest/writeYaml';
import { foldEntries } from './foldEntries';
import { KUSTOMIZATION_NAMES } from './paths';

export function isKustomization(path: string): boolean {
  return KUSTOMIZATION_NAMES.includes(path.slice(path.lastIndexOf('/') + 1));
}

/** The kustomization nearest above a file, and the entry that lists the file in it. */
export function findKustomization(
  path: string,
  exists: (path: string) => boolean,
): { path: string; entry: string } | undefined {
  const segments = path.split('/');
  for (let depth = segments.length - 1; depth >= 0; depth--) {
    const found = KUSTOMIZATION_NAMES.map(name =>
      [...segments.slice(0, depth), name].join('/'),
    ).find(exists);
    if (found) {
      return { path: found, entry: segments.slice(depth).join('/') };
    }
  }
  return undefined;
}

const bare = (entry: unknown): string =>
  String(entry).replace(/^(?:\.\/)+/, '');

function withEntry(listed: JsonValue[], entry: string): JsonValue[] {
  const names = listed.map(bare);
  // In a sorted list, two open pull requests seldom touch the same lines.
  const position = isEqual(names, [...names].sort())
    ? names.filter(name => name < entry).length
    : names.length;
  const neighbour = listed[Math.max(0, position - 1)];
  const written = String(neighbour).startsWith('./') ? `./${entry}` : entry;
  return [...listed.slice(0, position), written, ...listed.slice(position)];
}

function editResources(
  text: string,
  edit: (listed: JsonValue[]) => JsonValue[],
): string | undefined {
  const { documents, findings } = readYaml(text);
  const value: JsonObject | undefined = documents[0]?.value;
  const listed = value?.resources ?? [];
  if (findings.length > 0 || documents.length > 1 || !Array.isArray(listed)) {
    return undefined;
  }
  const resources = edit(listed);
  if (isEqual(resources, listed)) {
    return text;
  }
  if (value) {
    return rewriteDocument(text, value, { ...value, resources }).text;
  }
  // The file holds comments at most.
  const started = text.replace(/[^\n]$/, '$&\n') + writeYaml({ resources });
  return readYaml(started).findings.length > 0 ? undefined : started;
}

function editEntry(
  text: string,
  entry: string,
  edit: (listed: JsonValue[]) => JsonValue[],
): string | undefined {
  const folded = foldEntries(text, entry);
  const edited = editResources(folded.text, edit);
  return edited && folded.unfold(edited);
}

/**
 * Lists a file under `resources`, and leaves every other byte as it is. Returns
 * nothing when the text is not a kustomization that can be edited that way.
 */
export function addToKustomization(
  text: string,
  entry: string,
): string | undefined {
  return editEntry(text, entry, listed =>
    listed.some(item => bare(item) === entry)
      ? listed
      : withEntry(listed, entry),
  );
}

/**
 * Whether Git would refuse to merge a branch's new entry into a base that has
 * moved on: it does when a line next to the entry has changed there.
 */
export function entryConflicts(
  branchText: string,
  baseText: string,
  entry: string,
): boolean {
  const surroundings = (text: string | undefined): string[] | undefined => {
    const lines = text?.split(/\r?\n/) ?? [];
    const at = lines.findIndex(line =>
      line.split(/[\s"',[\]]+/).some(word => bare(word) === entry),
    );
    return at < 0 ? undefined : lines.slice(Math.max(0, at - 1), at + 2);
  };
  const [proposed, due] = [branchText, addToKustomization(baseText, entry)].map(
    surroundings,
  );
  return Boolean(proposed && due) && !isEqual(proposed, due);
}

/**
 * Takes a file off `resources`, and leaves every other byte as it is. Returns
 * nothing when the text is not a kustomization that can be edited that way.
 */
export function removeFromKustomization(
  text: string,
  entry: string,
): string | undefined {
  return editEntry(text, entry, listed =>
    listed.filter(item => bare(item) !== entry),
  );
}
