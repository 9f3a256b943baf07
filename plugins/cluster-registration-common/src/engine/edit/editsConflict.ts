import { diffArrays } from 'diff';
import isEqual from 'lodash/isEqual';
import sortBy from 'lodash/sortBy';
import uniqWith from 'lodash/uniqWith';
import { hunksOf } from './hunksOf';

// Keeps the comparison linear in the size of the file.
const MAX_CHANGED_LINES = 1_000;

const linesOf = (text: string): string[] =>
  text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** What Git would make of two versions of a file. Nothing if it would stop at a conflict. */
export function mergeEdits(
  ancestor: string,
  ours: string,
  theirs: string,
): string | undefined {
  const lines = linesOf(ancestor);
  const [left, right] = [ours, theirs].map(text => {
    const parts = diffArrays(lines, linesOf(text), {
      maxEditLength: MAX_CHANGED_LINES,
    });
    return parts && hunksOf(parts);
  });
  if (
    !left ||
    !right ||
    left.some(a =>
      right.some(b => a.start <= b.end && b.start <= a.end && !isEqual(a, b)),
    )
  ) {
    return undefined;
  }
  const hunks = sortBy(uniqWith([...left, ...right], isEqual), 'start');
  for (const { start, end, items } of hunks.reverse()) {
    lines.splice(start, end - start, ...items);
  }
  return lines.join('');
}

/**
 * Whether Git would stop at a conflict in merging two versions of a file: where they
 * differ in the same lines or in adjacent ones. A file that does not exist is undefined.
 */
export function editsConflict(
  ancestor: string | undefined,
  ours: string | undefined,
  theirs: string | undefined,
): boolean {
  if (ours === theirs || ours === ancestor || theirs === ancestor) {
    return false;
  }
  if (ancestor === undefined || ours === undefined || theirs === undefined) {
    return true;
  }
  return mergeEdits(ancestor, ours, theirs) === undefined;
}
