import type { JsonObject } from '@backstage/types';
import omit from 'lodash/omit';
import { readYaml } from '../manifest/readYaml';
import { foldEntries } from './foldEntries';
import { resolveEntry } from './paths';
import { listOf } from './selectors';

export type Kustomization = {
  /** The paths under `resources` and `bases`. */
  entries: string[];
  /** The same, as they are written. */
  written: string[];
  /** All its other fields. */
  settings: JsonObject;
};

/** One that cannot be read lists nothing and does nothing. */
export function readKustomization(path: string, text: string): Kustomization {
  const folded = foldEntries(text, '');
  const read = (source: string): JsonObject =>
    readYaml(source).documents[0]?.value ?? {};
  const listedIn = ({ resources, bases }: JsonObject): string[] =>
    [...listOf(resources), ...listOf(bases)].map(String);
  const settingsOf = (value: JsonObject): JsonObject =>
    omit(value, 'resources', 'bases');

  const short = read(folded.text);
  const value = folded.isIn(JSON.stringify(settingsOf(short)))
    ? read(text)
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
