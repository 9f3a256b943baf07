import type { JsonObject } from '@backstage/types';
import omit from 'lodash/omit';
import { listOf } from '../manifest/json';
import { readYaml } from '../manifest/readYaml';
import { foldEntries } from './foldEntries';
import { resolveEntry } from './paths';
import { skimKustomization } from './skimKustomization';

export type Kustomization = {
  /** The paths under `resources` and `bases`. */
  entries: string[];
  /** The same, as they are written. */
  written: string[];
  /** All its other fields. */
  settings: JsonObject;
  /** Present if it cannot be read, with the paths of the patches that its text names. */
  unreadable?: { patches: string[] };
};

function skimmed(path: string, text: string): Kustomization {
  const { listed, patches } = skimKustomization(text);
  const resolve = (entry: string): string => resolveEntry(path, entry);
  return {
    entries: listed.map(resolve),
    written: listed,
    settings: {},
    unreadable: { patches: patches.map(resolve) },
  };
}

/** Of one that cannot be read, only the files that it names are known. */
export function readKustomization(path: string, text: string): Kustomization {
  const folded = foldEntries(text, '');
  const { documents, findings } = readYaml(folded.text);
  if (documents.length === 0 && findings.length > 0) {
    return skimmed(path, text);
  }
  const listedIn = ({ resources, bases }: JsonObject): string[] =>
    [...listOf(resources), ...listOf(bases)].map(String);
  const settingsOf = (value: JsonObject): JsonObject =>
    omit(value, 'resources', 'bases');

  const short = documents[0]?.value ?? {};
  const value = folded.isIn(JSON.stringify(settingsOf(short)))
    ? (readYaml(text).documents[0]?.value ?? {})
    : short;
  const written = listedIn(value).flatMap(entry =>
    value === short ? folded.expand(entry) : entry,
  );
  return {
    entries: written.map(entry => resolveEntry(path, entry)),
    written,
    settings: settingsOf(value),
  };
}
