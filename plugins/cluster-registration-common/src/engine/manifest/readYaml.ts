import type { JsonObject, JsonValue } from '@backstage/types';
import { type Document, LineCounter } from 'yaml';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { findStrayCharacter } from './findStrayCharacter';
import { isJsonObject } from './json';
import { JsonBuilder, type Misreading } from './JsonBuilder';
import { Unreadable, YAML_LIMITS } from './limits';
import { locator } from './locator';
import { normalize } from './normalize';
import { explainSyntaxError, parseDocuments } from './parseDocuments';

/** One mapping document of a YAML file. */
export type SourceDocument = {
  value: JsonObject;
  /** Where Kubernetes reads something other than what was surely meant, such as the key `on` as `true`. */
  misreadings: Finding[];
  /** Adds the line to a finding, and advice that only the source text can give. */
  locate(finding: Finding): Finding;
};

export type YamlFile = {
  documents: SourceDocument[];
  /** Why the other documents could not be read. */
  findings: Finding[];
};

type ReadState = {
  text: string;
  lines: LineCounter;
  growth: { characters: number };
  /** Where the documents start that are lists or text. */
  strays: number[];
};

function toFinding(
  code: string,
  { offset, message, hint }: Misreading | Unreadable,
  lines: LineCounter,
): Finding {
  const line = Math.max(1, lines.linePos(offset).line);
  return { ...errorAt('', code, message, hint), line };
}

function readDocument(
  document: Document.Parsed,
  { text, lines, growth, strays }: ReadState,
): SourceDocument[] {
  const [start, , end] = document.range;
  const source = text.slice(start, end);
  // Later errors mostly follow from the first.
  if (document.errors.length > 0) {
    throw explainSyntaxError(document.errors[0], source);
  }
  const builder = new JsonBuilder(growth);
  const value = builder.build(document.contents);
  if (!isJsonObject(value)) {
    if (value !== null) {
      strays.push(document.contents?.range[0] ?? start);
    }
    return [];
  }
  const stray = findStrayCharacter(source);
  const misreadings = [
    ...(stray ? [{ ...stray, offset: start + stray.offset }] : []),
    ...builder.misreadings,
  ].map(misreading => toFinding('misread', misreading, lines));
  return [{ value, misreadings, locate: locator(document, lines) }];
}

/**
 * Reads a YAML or JSON file with the values that Kubernetes would see in it.
 * Documents that are empty or not mappings are left out.
 */
export function readYaml(content: string): YamlFile {
  const file: YamlFile = { documents: [], findings: [] };
  const lines = new LineCounter();
  const attempt = (read: () => void): void => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof Unreadable)) {
        throw error;
      }
      file.findings.push(toFinding(error.code, error, lines));
    }
  };

  attempt(() => {
    if (content.length > YAML_LIMITS.size) {
      throw Unreadable.tooLarge();
    }
    const text = normalize(content);
    const strays: number[] = [];
    const source = { text, lines, growth: { characters: 0 }, strays };
    for (const document of parseDocuments(text, lines)) {
      attempt(() => file.documents.push(...readDocument(document, source)));
    }
    if (strays.length > 0 && file.documents.some(({ value }) => value.kind)) {
      throw new Unreadable(
        'invalid-yaml',
        strays[0],
        'This document is not a resource, so Kubernetes refuses the file.',
        'Remove it, or make it a comment.',
      );
    }
  });
  return file;
}

/** Every document that is not empty, of whatever type, or nothing if one cannot be read. */
export function readValues(content: string): JsonValue[] | undefined {
  const growth = { characters: 0 };
  try {
    const documents = [
      ...parseDocuments(normalize(content), new LineCounter()),
    ];
    return documents.some(({ errors }) => errors.length > 0)
      ? undefined
      : documents
          .map(({ contents }) => new JsonBuilder(growth).build(contents))
          .filter(value => value !== null);
  } catch (error) {
    if (error instanceof Unreadable) {
      return undefined;
    }
    throw error;
  }
}
