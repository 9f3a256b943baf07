import { existsSync } from 'node:fs';
import { usageError } from '../CliError';
import { MANIFEST_FILE, isFolder } from '../files/readSources';
import type { ImportOptions } from './ImportOptions';

const NAME = /^[a-z0-9][a-z0-9.-]*$/;

function isName(word: string): boolean {
  return (
    NAME.test(word) &&
    !MANIFEST_FILE.test(word) &&
    (!existsSync(word) || isFolder(word))
  );
}

/** A hand-over deletes the raw file, so names can stand in its place. Undefined if a file is meant. */
export function clusterNamesIn(
  words: string[],
  { propose, only }: ImportOptions,
): string[] | undefined {
  if (propose && words.every(isName)) {
    if (only) {
      throw usageError(
        `--only chooses from a file, and there is no file ${words[0]}.`,
      );
    }
    return [...new Set(words)];
  }
  if (words.length > 1) {
    throw usageError(
      'Give one file or, with --propose, the names of clusters.',
    );
  }
  if (propose && words[0] !== '-' && !existsSync(words[0])) {
    throw usageError(
      `There is no file ${words[0]}. If the hand-over has deleted it, give the clusters’ names in its place.`,
    );
  }
  return undefined;
}
