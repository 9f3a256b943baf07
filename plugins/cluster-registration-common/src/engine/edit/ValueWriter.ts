import type { JsonValue } from '@backstage/types';
import { type ParsedNode, Scalar, isScalar } from 'yaml';
import { isJsonObject } from '../manifest/json';
import { writeIndented, writeYaml } from '../manifest/writeYaml';

// What survives without escapes, in YAML 1.1 too.
const LITERAL_LINE = /^[\x20-\x7e\u00a1-\u2027\u202a-\ud7ff]*$/;

/** Whether it is an object or a list with something in it. */
export const hasEntries = (value: JsonValue): boolean =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;

/** Writes new values in the style of the document that they go into. */
export class ValueWriter {
  constructor(private readonly style: { json: boolean; indent: number }) {}

  /** On one line. A text keeps the quotes of the one that it replaces. */
  inline(value: JsonValue, replaced?: ParsedNode | null): string {
    if (typeof value === 'string') {
      return this.text(value, isScalar(replaced) ? replaced.type : undefined);
    }
    if (Array.isArray(value)) {
      return `[${value.map(item => this.inline(item)).join(', ')}]`;
    }
    if (isJsonObject(value) && hasEntries(value)) {
      const pairs = Object.entries(value).map(([key, child]) =>
        this.pair(key, child ?? null),
      );
      return `{ ${pairs.join(', ')} }`;
    }
    return JSON.stringify(value);
  }

  pair(key: string, value: JsonValue): string {
    return `${this.inline(key)}: ${this.inline(value)}`;
  }

  /** On as many lines as it takes, for a place in this column. */
  block(value: JsonValue, column: number): string {
    return writeIndented(value, this.style.indent)
      .trimEnd()
      .replaceAll('\n', `\n${' '.repeat(column)}`);
  }

  /** As {@link block}, from a new line, one level inside a key in this column. */
  nested(value: JsonValue, column: number): string {
    const inside = column + this.style.indent;
    return `\n${' '.repeat(inside)}${this.block(value, inside)}`;
  }

  /** The header and the lines of a `|` block, if one can hold the text. */
  literal(value: string, column: number): [string, string] | undefined {
    const lines = value.replace(/\n$/, '').split('\n');
    const fits =
      /^\S/.test(value) &&
      lines.at(-1)?.trim() &&
      lines.every(line => LITERAL_LINE.test(line));
    const indented = lines.map(
      line => `\n${line && ' '.repeat(column)}${line}`,
    );
    return fits
      ? [value.endsWith('\n') ? '|' : '|-', indented.join('')]
      : undefined;
  }

  private text(value: string, quotes: Scalar.Type | undefined): string {
    if (quotes === Scalar.QUOTE_SINGLE && LITERAL_LINE.test(value)) {
      return `'${value.replaceAll("'", "''")}'`;
    }
    const written = writeYaml(value).trimEnd();
    // Inside braces, older readers stumble over a bare colon.
    const quoted =
      this.style.json || quotes === Scalar.QUOTE_DOUBLE || value.includes(':');
    return quoted && !written.startsWith('"') ? `"${written}"` : written;
  }
}
