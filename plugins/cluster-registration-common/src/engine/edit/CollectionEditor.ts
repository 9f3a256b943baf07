import type { JsonObject, JsonValue } from '@backstage/types';
import { isMap, isSeq } from 'yaml';
import {
  type Collection,
  type CollectionEntry,
  entriesOf,
  isBlockCollection,
  isBlockScalar,
} from './entries';
import { type Lines, itemLines } from './itemLines';
import {
  type Splice,
  columnOf,
  cut,
  cutLines,
  insertAt,
  lineEnd,
  lineStart,
  startsLine,
} from './splices';
import { type ValueWriter, hasEntries } from './ValueWriter';

/** Adds, replaces or removes one entry of a mapping or list, and touches no other. */
export class CollectionEditor {
  readonly entries: CollectionEntry[];
  private readonly flow: boolean;
  private readonly isList: boolean;

  constructor(
    collection: Collection,
    private readonly text: string,
    private readonly writer: ValueWriter,
  ) {
    this.entries = entriesOf(collection, text);
    this.flow = Boolean(collection.flow);
    this.isList = isSeq(collection);
  }

  /** With its comments, for an item of a list that starts its line. */
  private linesOf(index: number): Lines | undefined {
    const { entries, text } = this;
    return this.isList && startsLine(text, entries[index].start)
      ? itemLines(entries, index, text)
      : undefined;
  }

  /** A comment above a run of plain values may be the heading of them all. */
  private ownLinesOf(index: number): Lines | undefined {
    const lines = this.linesOf(index);
    const { text, entries } = this;
    const [{ node, start }, next] = [entries[index], entries[index + 1]];
    const startsRun =
      next && !isMap(node) && lineStart(text, next.start) - 1 === lines?.end;
    return startsRun ? { ...lines, start: lineStart(text, start) } : lines;
  }

  /** Adds items to a list, or pairs to a mapping. It must have an entry already. */
  add(index: number, added: JsonValue[] | JsonObject): Splice[] {
    const { text, writer } = this;
    const neighbour = this.entries[Math.max(0, index - 1)];
    const column = columnOf(text, neighbour.start);
    const newLine = `\n${' '.repeat(column)}`;
    if (!this.flow) {
      const written = writer.block(added, column);
      if (index > 0) {
        const end = this.linesOf(index - 1)?.end;
        return [
          insertAt(end ?? lineEnd(text, neighbour.end), newLine + written),
        ];
      }
      const start = this.ownLinesOf(0)?.start;
      return start === undefined
        ? [insertAt(neighbour.start, written + newLine)]
        : [insertAt(start, `${' '.repeat(column)}${written}\n`)];
    }
    const gap = startsLine(text, neighbour.start) ? newLine : ' ';
    const written = (
      Array.isArray(added)
        ? added.map(item => writer.inline(item))
        : Object.entries(added).map(([key, value]) =>
            writer.pair(key, value ?? null),
          )
    ).join(`,${gap}`);
    return index === 0
      ? [insertAt(neighbour.start, `${written},${gap}`)]
      : [insertAt(neighbour.end, `,${gap}${written}`)];
  }

  /** Moves an item up, with its comments. Nothing if the two have no lines of their own. */
  move(from: number, to: number): Splice[] | undefined {
    const [lines, place] = [this.ownLinesOf(from), this.ownLinesOf(to)];
    return lines && place && !this.flow
      ? [
          cutLines(this.text, lines.start, lines.end),
          insertAt(place.start, `${this.text.slice(lines.start, lines.end)}\n`),
        ]
      : undefined;
  }

  /** The collection must keep an entry. */
  remove(index: number): Splice[] {
    const { text } = this;
    const { start, end } = this.entries[index];
    const [previous, next] = [this.entries[index - 1], this.entries[index + 1]];
    const rest = text.slice(end, lineEnd(text, end));
    if (startsLine(text, start) && /^\s*,?\s*(?:#.*)?$/.test(rest)) {
      // JSON allows no comma after the last entry.
      const dangling =
        this.flow && !next && !/^\s*,/.test(rest) && text[previous.end] === ',';
      const lines = this.ownLinesOf(index) ?? { start, end };
      // The blank line that set an item apart goes with it.
      const blankBelow = this.isList && text.startsWith('\n\n', lines.end);
      const spaced =
        this.isList &&
        previous &&
        lines.start - 2 >= lineEnd(text, previous.end) &&
        text.startsWith('\n\n', lines.start - 2) &&
        (!next || blankBelow);
      return [
        cutLines(
          text,
          spaced ? lines.start - 1 : lines.start,
          blankBelow && !previous ? lines.end + 1 : lines.end,
        ),
        ...(dangling ? [cut(previous.end, previous.end + 1)] : []),
      ];
    }
    if (!next) {
      return [cut(previous.end, end)];
    }
    // It shares its line with a dash or a brace, so the next one moves up, unless comments lie between.
    const between = text.slice(
      lineEnd(text, end),
      Math.max(next.start, lineEnd(text, end)),
    );
    return [
      cut(start, between.includes('#') ? lineEnd(text, end) : next.start),
    ];
  }

  replace(index: number, value: JsonValue): Splice[] {
    const { text, writer } = this;
    const entry = this.entries[index];
    const { key, node, afterMark, end } = entry;
    const start = end === afterMark ? end : node!.range[0];
    const gap =
      start === afterMark && text[start - 1] !== ' ' && !this.flow ? ' ' : '';

    if (isBlockScalar(node)) {
      return this.replaceBlockScalar(entry, start, value);
    }
    if (isBlockCollection(node) && key !== undefined) {
      // Comments above its first entry stay. A value with entries is filled in by the next step.
      const emptied = writer.inline(hasEntries(value) ? {} : value);
      return [insertAt(afterMark, ` ${emptied}`), cutLines(text, start, end)];
    }
    if (this.flow || !hasEntries(value)) {
      return [{ start, end, text: gap + writer.inline(value, node) }];
    }
    if (key === undefined) {
      return [
        {
          start,
          end,
          text: gap + writer.block(value, columnOf(text, start) + gap.length),
        },
      ];
    }
    return [
      cut(afterMark, end),
      insertAt(
        lineEnd(text, end),
        writer.nested(value, columnOf(text, entry.start)),
      ),
    ];
  }

  private replaceBlockScalar(
    { start: entryStart, end }: CollectionEntry,
    start: number,
    value: JsonValue,
  ): Splice[] {
    const { text, writer } = this;
    const body = lineEnd(text, start);
    const column =
      text.slice(body, end).match(/\n( +)\S/)?.[1].length ??
      columnOf(text, entryStart) + 2;
    // At the very end of a file, a block cannot hold a final newline.
    const literal =
      typeof value === 'string' && end < text.length
        ? writer.literal(value, column)
        : undefined;
    const [header, lines] = literal ?? [writer.inline(value), ''];
    return [
      {
        start,
        end: start + text.slice(start, body).search(/[\s#]|$/),
        text: header,
      },
      { start: body, end, text: lines },
    ];
  }
}
