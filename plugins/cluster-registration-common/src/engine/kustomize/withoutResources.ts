import type { JsonObject, JsonValue } from '@backstage/types';
import groupBy from 'lodash/groupBy';
import isEqual from 'lodash/isEqual';
import sortBy from 'lodash/sortBy';
import uniq from 'lodash/uniq';
import uniqWith from 'lodash/uniqWith';
import { ManifestFile } from '../edit/ManifestFile';
import { rewriteDocument } from '../edit/rewriteDocument';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { isJsonObject, listOf, objectOf } from '../manifest/json';
import { readValues, readYaml } from '../manifest/readYaml';
import type { Manifest } from '../manifest/types';
import { opaqueWarnings } from './checkBuilds';
import { isKustomization, removeFromKustomization } from './kustomization';
import { folderOf } from './paths';
import type { Kustomizations } from './Kustomizations';
import { readKustomization } from './readKustomization';
import type { PatchPlace } from './types';

export type Removed = {
  path: string;
  /** As its file has it. */
  manifest: JsonObject;
  /** Whether the file goes with it. */
  withFile: boolean;
  /** Whether another resource of its kind has its name, in another namespace. */
  hasNamesake?: boolean;
  /** A folder that is the resource's alone, and that no edit writes to. */
  ownFolder?: string;
};

/** The new text of each file that changes. That of a deleted one is undefined. */
type Texts = Map<string, string | undefined>;

const cannotEdit = (file: string, what: string): Finding =>
  errorAt(
    '',
    'kustomized',
    `The folder would no longer build: ${what} cannot be taken out of ${file} without touching other things.`,
    'Take it out by hand first.',
  );

/** What is left of a patch: empty if nothing is, and undefined if it cannot be edited. */
function remainder(text: string, places: PatchPlace[]): string | undefined {
  const documents = places.map(({ document }) => document);
  const stays = (value: JsonValue): boolean =>
    !documents.some(each => !each || isEqual(each, value));
  if (!readValues(text)?.some(stays)) {
    return '';
  }
  const file = new ManifestFile(text);
  const failed = (documents as Manifest[]).some(
    ({ apiVersion, kind, metadata: { name, namespace } }) =>
      file.remove({ apiVersion, kind, name, namespace }),
  );
  return failed ? undefined : file.text;
}

/** @param places - all in one entry of a kustomization */
function dropPatch(
  places: PatchPlace[],
  isShared: (file: string) => boolean,
  textOf: (path: string) => string,
  texts: Texts,
): Finding[] {
  const [{ kustomization, field, index, file }] = places;
  const value = readYaml(textOf(kustomization)).documents[0].value;
  const entries = [...listOf(value[field])];
  const entry = entries[index];
  const inline = String(objectOf(entry).patch ?? entry);
  const left = remainder(file ? textOf(file) : inline, places);
  if (left === undefined || (left && file && isShared(file))) {
    return [cannotEdit(file ?? kustomization, 'its patch')];
  }
  if (file && left) {
    texts.set(file, left);
    return [];
  }
  if (left) {
    entries[index] = isJsonObject(entry) ? { ...entry, patch: left } : left;
  } else {
    entries.splice(index, 1);
  }
  const { text } = rewriteDocument(textOf(kustomization), value, {
    ...value,
    [field]: entries,
  });
  texts.set(kustomization, text ?? textOf(kustomization));
  return text === undefined ? [cannotEdit(kustomization, 'its patch')] : [];
}

// With one of these, a kustomization makes something even if it lists nothing.
const GENERATING = [
  'components',
  'configMapGenerator',
  'secretGenerator',
  'generators',
  'helmCharts',
  'helmChartInflationGenerator',
];

function isSpent(path: string, text: string): boolean {
  const { entries, settings } = readKustomization(path, text);
  return (
    entries.length === 0 &&
    GENERATING.every(key => listOf(settings[key]).length === 0)
  );
}

/**
 * The edits of kustomizations and patch files that have to go with a removal.
 * A patch that names a missing resource stops the build, and one whose `target`
 * names it would wait for whoever takes the name next.
 */
export function withoutResources(
  kustomizations: Kustomizations,
  removed: Removed[],
): { texts: Texts; findings: Finding[] } {
  const texts: Texts = new Map();
  const textOf = (path: string): string =>
    texts.get(path) ?? kustomizations.texts.get(path) ?? '';
  const findings: Finding[] = [];

  const places = removed.flatMap(({ path, manifest, hasNamesake }) => {
    const builds = kustomizations.build(path, manifest);
    findings.push(
      ...uniq(builds.flatMap(({ neededBy }) => neededBy)).map(file =>
        errorAt(
          '',
          'kustomized',
          `The folder would no longer build: a replacement, variable or transformer in ${file} needs this resource.`,
          `Change ${file} first.`,
        ),
      ),
      ...opaqueWarnings(builds),
    );
    return builds
      .flatMap(({ patches }) => patches)
      .filter(({ target }) => !target || target.namespace || !hasNamesake);
  });
  const byEntry = Object.values(
    groupBy(uniqWith(places, isEqual), ({ kustomization, field, index }) =>
      [kustomization, field, index].join(),
    ),
  );
  const loadedBy =
    places.length > 0 ? kustomizations.loadedFor(['']) : undefined;
  const isShared = (file: string): boolean =>
    (loadedBy?.get(file) ?? []).some(
      user =>
        !places.some(each => each.file === file && each.kustomization === user),
    );
  // From the end, so that the others keep their places.
  for (const same of sortBy(byEntry, ([{ index }]) => -index)) {
    findings.push(...dropPatch(same, isShared, textOf, texts));
  }

  const patchFiles = places.flatMap(({ file }) => file ?? []);
  const unlist = (path: string, ownFolder: string | undefined): void => {
    // A kustomization is listed by its folder.
    const listed = isKustomization(path) ? folderOf(path).slice(0, -1) : path;
    for (const lister of uniq(kustomizations.listing(path))) {
      const { entries, written } = kustomizations.get(lister)!;
      const entry = (written[entries.indexOf(listed)] ?? listed).replace(
        /^(?:\.\/)+/,
        '',
      );
      const text = removeFromKustomization(textOf(lister), entry);
      if (
        !text ||
        !entries.includes(listed) ||
        readKustomization(lister, text).entries.includes(listed)
      ) {
        findings.push(cannotEdit(lister, entry));
      } else if (
        ownFolder &&
        lister.startsWith(ownFolder) &&
        isSpent(lister, text)
      ) {
        texts.set(lister, undefined);
        patchFiles.push(
          ...[...kustomizations.loadedFor([ownFolder]).keys()].filter(
            file =>
              file.startsWith(ownFolder) && kustomizations.texts.has(file),
          ),
        );
        unlist(lister, ownFolder);
      } else {
        texts.set(lister, text);
      }
    }
  };
  for (const { path, ownFolder } of removed.filter(each => each.withFile)) {
    unlist(path, ownFolder);
  }

  if (patchFiles.length > 0) {
    const stillLoaded = kustomizations.with(texts).loadedFor(['']);
    for (const file of patchFiles.filter(each => !stillLoaded.has(each))) {
      texts.set(file, undefined);
    }
  }
  return { texts, findings };
}
