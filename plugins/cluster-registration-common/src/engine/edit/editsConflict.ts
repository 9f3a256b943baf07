import { diffLines } from 'diff';

/** Replaces the ancestor's lines from `start` up to `end`. */
type Edit = { start: number; end: number; text: string };

// Keeps the comparison linear in the size of the file.
const MAX_CHANGED_LINES = 1_000;

function editsBetween(ancestor: string, changed: string): Edit[] | undefined {
  const parts = diffLines(ancestor, changed, {
    maxEditLength: MAX_CHANGED_LINES,
  });
  if (!parts) {
    return undefined;
  }
  const edits: Edit[] = [];
  let line = 0;
  for (const { added, removed, count, value } of parts) {
    const start = line;
    line += added ? 0 : count;
    if (added || removed) {
      if (edits.at(-1)?.end !== start) {
        edits.push({ start, end: start, text: '' });
      }
      const edit = edits[edits.length - 1];
      edit.end = line;
      edit.text += added ? value : '';
    }
  }
  return edits;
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
  const [left, right] = [ours, theirs].map(text =>
    editsBetween(ancestor, text),
  );
  if (!left || !right) {
    return true;
  }
  return left.some(a =>
    right.some(
      b =>
        a.start <= b.end &&
        b.start <= a.end &&
        (a.start !== b.start || a.end !== b.end || a.text !== b.text),
    ),
  );
}
