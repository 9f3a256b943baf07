import isEqual from 'lodash/isEqual';
import {
  type Scalar,
  type YAMLSeq,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
} from 'yaml';
import { rewriteDocument } from '../manifest/edit/rewriteDocument';
import { readYaml } from '../manifest/readYaml';
import { writeYaml } from '../manifest/writeYaml';

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** @public */
export function isKustomization(path: string): boolean {
  return FILE_NAMES.includes(path.slice(path.lastIndexOf('/') + 1));
}

/**
 * The kustomization nearest above a file, and the entry that lists the file in it.
 *
 * @public
 */
export function findKustomization(
  path: string,
  exists: (path: string) => boolean,
): { path: string; entry: string } | undefined {
  const segments = path.split('/');
  for (let depth = segments.length - 1; depth >= 0; depth--) {
    const found = FILE_NAMES.map(name =>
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

function splice(
  text: string,
  at: number,
  inserted: string,
  removed: number = 0,
): string {
  return text.slice(0, at) + inserted + text.slice(at + removed);
}

/** Inserts a line after the one that holds `offset`. */
function addLine(
  text: string,
  offset: number,
  line: string,
  newline: string,
): string {
  const end = text.slice(offset).search(/\r?\n|$/);
  return splice(text, offset + end, newline + line);
}

function addItem(
  text: string,
  list: YAMLSeq<Scalar>,
  entry: string,
  newline: string,
): string {
  const names = list.items.map(item => bare(item.value));
  // In a sorted list, two open pull requests seldom touch the same lines.
  const sorted = isEqual(names, [...names].sort());
  const position = sorted
    ? names.filter(name => name < entry).length
    : names.length;
  const neighbour = list.items[Math.max(0, position - 1)];
  const [start = 0, end = 0] = neighbour.range ?? [];
  const written = writeYaml(
    String(neighbour.value).startsWith('./') ? `./${entry}` : entry,
  ).trim();
  if (list.flow) {
    return position
      ? splice(text, end, `, ${written}`)
      : splice(text, start, `${written}, `);
  }
  const lineStart = text.lastIndexOf('\n', start) + 1;
  const line = text.slice(lineStart, start) + written;
  return position
    ? addLine(text, end, line, newline)
    : splice(text, lineStart, line + newline);
}

function insert(text: string, entry: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const written = writeYaml(entry).trim();
  const { contents } = parseDocument(text);
  const list = isMap(contents) ? contents.get('resources', true) : undefined;
  if (isSeq(list) && list.items.length > 0 && list.items.every(isScalar)) {
    return addItem(text, list as YAMLSeq<Scalar>, entry, newline);
  }
  if (list?.range) {
    // An empty list or a null becomes a block, where later entries get lines of their own.
    const [start, end] = list.range;
    const colon = text.lastIndexOf(':', start) + 1;
    return addLine(
      splice(text, colon, '', Math.max(0, end > start ? end - colon : 0)),
      colon,
      `  - ${written}`,
      newline,
    );
  }
  const separator = text === '' || text.endsWith('\n') ? '' : newline;
  return `${text}${separator}resources:${newline}  - ${written}${newline}`;
}

/**
 * Lists a file under `resources`, and leaves every other byte as it is. Returns
 * nothing when the text is not a kustomization that can be edited that way.
 *
 * @public
 */
export function addToKustomization(
  text: string,
  entry: string,
): string | undefined {
  const before = readYaml(text);
  const { resources, ...rest } = before.documents[0]?.value ?? {};
  const listed = resources ?? [];
  if (
    before.findings.length > 0 ||
    before.documents.length > 1 ||
    !Array.isArray(listed)
  ) {
    return undefined;
  }
  if (listed.some(item => bare(item) === entry)) {
    return text;
  }

  const edited = insert(text, entry);
  const after = readYaml(edited);
  const { resources: nowListed, ...nowRest } = after.documents[0]?.value ?? {};
  const onlyTheEntryIsNew =
    after.findings.length === 0 &&
    isEqual(rest, nowRest) &&
    Array.isArray(nowListed) &&
    nowListed.length === listed.length + 1 &&
    isEqual(
      nowListed.filter(item => bare(item) !== entry),
      listed,
    );
  return onlyTheEntryIsNew ? edited : undefined;
}

/**
 * Whether Git would refuse to merge a branch's new entry into a base that has
 * moved on: it does when a line next to the entry has changed there.
 *
 * @public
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
 *
 * @public
 */
export function removeFromKustomization(
  text: string,
  entry: string,
): string | undefined {
  const { documents, findings } = readYaml(text);
  const value = documents[0]?.value ?? {};
  const listed = value.resources ?? [];
  if (findings.length > 0 || documents.length > 1 || !Array.isArray(listed)) {
    return undefined;
  }
  const resources = listed.filter(item => bare(item) !== entry);
  return resources.length === listed.length
    ? text
    : rewriteDocument(text, value, { ...value, resources }).text;
}
