import type { Schema } from './Schema';

const LONGEST = 280;

/** The start of a field's description, on one line. Generated ones can run to pages. */
export function summaryOf({ description = '' }: Schema): string | undefined {
  const [paragraph] = description.trim().split(/\n[ \t]*\n|\n---/);
  const text = paragraph.replace(/\s+/g, ' ');
  if (text.length <= LONGEST) {
    return text || undefined;
  }
  const start = text.slice(0, LONGEST);
  const end = start.lastIndexOf('. ');
  return end > 0 ? start.slice(0, end + 1) : `${start.replace(/ \S*$/, '')} …`;
}
