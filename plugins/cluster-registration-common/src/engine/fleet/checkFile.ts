import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import type { FilePlace, MergedFile } from './types';

const PLACES_NAMED = 5;

export function formatPlace({
  path,
  line,
  target,
}: Omit<FilePlace, 'url'>): string {
  const place = line ? `${path}:${line}` : path;
  return target ? `${place} of the target ${target}` : place;
}

export function formatPlaces(places: FilePlace[]): string {
  const named = places.slice(0, PLACES_NAMED).map(formatPlace);
  const more = places.length - named.length;
  const last = more ? `${more} more` : named.pop();
  return `${named.join(', ')} and ${last}`;
}

/** Why nobody can tell from a resource's file what Git wants of it, so that the portal must not act on it. */
export function checkFile({
  path,
  fault,
  duplicates,
}: Pick<MergedFile, 'path' | 'fault' | 'duplicates'>): Finding | undefined {
  if (duplicates) {
    return errorAt(
      '',
      'file-duplicated',
      `Git defines it more than once, in ${formatPlaces(duplicates)}.`,
      'Remove all but one in Git first.',
    );
  }
  return (
    fault &&
    errorAt(
      '',
      'file-unreadable',
      `Its file in Git cannot be read: ${formatPlace({ path, line: fault.line })}. ${fault.message}`,
      'Mend it in Git first.',
    )
  );
}
