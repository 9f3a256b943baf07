import { diffArrays } from 'diff';
import isEqual from 'lodash/isEqual';
import { hunksOf } from './hunksOf';

// Keeps the comparison linear in the size of the file.
const MAX_CHANGED_LINES = 1_000;

const linesOf = (text: string): string[] =>
  text.match(/[^\n]*\n|[^\n]+/g) ?? [];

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
  const [left, right] = [ours, theirs].map(text => {
    const parts = diffArrays(linesOf(ancestor), linesOf(text), {
      maxEditLength: MAX_CHANGED_LINES,
    });
    return parts && hunksOf(parts);
  });
  if (!left || !right) {
    return true;
  }
  return left.some(a =>
    right.some(b => a.start <= b.end && b.start <= a.end && !isEqual(a, b)),
  );
}
