import type { JsonValue } from '@backstage/types';
import get from 'lodash/get';
import minBy from 'lodash/minBy';
import sortBy from 'lodash/sortBy';
import sumBy from 'lodash/sumBy';
import { z } from 'zod/v3';
import { type PathSegments, formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt, formatFinding, quote, suggest } from '../findings/findings';
import { objectOf } from '../manifest/json';
import { readYaml } from '../manifest/readYaml';
import type { Catalogue, CatalogueRules } from './Catalogue';
import { CATALOGUE_LIMITS, catalogueFileSchema } from './catalogueFileSchema';
import { checkCatalogue } from './checkCatalogue';
import { resolveCatalogue } from './resolveCatalogue';

const MAX_FILE_SIZE = 5 * CATALOGUE_LIMITS.bytes;
const MAX_FINDINGS = 50;

/** Says why a catalogue cannot be used. The findings' paths are keys of its file. */
export class CatalogueError extends Error {
  readonly name = 'CatalogueError';
  readonly findings: Finding[];

  constructor(findings: Finding[]) {
    const shown = findings.slice(0, MAX_FINDINGS);
    super(
      shown
        .map(
          each =>
            `${each.line ? `line ${each.line}: ` : ''}${formatFinding(each)}`,
        )
        .join('\n'),
    );
    this.findings = shown;
  }
}

function refuse(findings: Finding[]): void {
  if (findings.length > 0) throw new CatalogueError(findings);
}

function keysAt(schema: z.ZodTypeAny | undefined, at: PathSegments): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), at);
  if (schema instanceof z.ZodUnion) {
    return schema.options.flatMap((each: z.ZodTypeAny) => keysAt(each, at));
  }
  if (schema instanceof z.ZodRecord || schema instanceof z.ZodArray) {
    return keysAt(schema.element, at.slice(1));
  }
  if (!(schema instanceof z.ZodObject)) return [];
  return at.length > 0
    ? keysAt(schema.shape[at[0]], at.slice(1))
    : Object.keys(schema.shape);
}

const TYPES: Record<string, string> = {
  string: 'text',
  object: 'a set of fields',
  array: 'a list',
  boolean: 'true or false',
  number: 'a number',
  integer: 'a whole number',
};

function explain(issue: z.ZodIssue, file: JsonValue): Finding[] {
  const path = formatPath(issue.path);
  const value = issue.path.length > 0 ? get(file, issue.path) : file;
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys.map(key =>
        errorAt(
          formatPath([...issue.path, key]),
          'unknown-field',
          'There is no such key.',
          suggest(key, [...new Set(keysAt(catalogueFileSchema, issue.path))]),
        ),
      );
    case 'invalid_type': {
      if (value === undefined) {
        return [errorAt(path, 'missing-field', 'This key is required.')];
      }
      const unquoted = issue.expected === 'string' && typeof value !== 'object';
      const message = `Must be ${TYPES[issue.expected] ?? issue.expected}, not ${quote(value)}.`;
      return [errorAt(path, unquoted ? 'not-a-string' : 'wrong-type', message)];
    }
    case 'invalid_enum_value': {
      const hint = suggest(String(value), issue.options.map(String));
      const message = `${quote(value)} is not allowed.`;
      return [errorAt(path, 'invalid-value', message, hint)];
    }
    case 'invalid_union': {
      // The form that was meant is the one that fails further in.
      const meant = minBy(
        issue.unionErrors.filter(({ issues }) =>
          issues.some(each => each.path.length > issue.path.length),
        ),
        ({ issues }) => issues.length,
      );
      return (
        meant?.issues.flatMap(each => explain(each, file)) ?? [
          errorAt(path, 'invalid-value', `${quote(value)} is not allowed.`),
        ]
      );
    }
    default:
      return [
        errorAt(path, 'invalid-value', issue.message.replace(/[^.]$/, '$&.')),
      ];
  }
}

function checkSize(value: JsonValue): Finding[] {
  const { groups, settings } = objectOf(value);
  const count = (map?: JsonValue): number => Object.keys(objectOf(map)).length;
  const sizes = {
    groups: count(groups),
    components: sumBy(Object.values(objectOf(groups)), group =>
      count(objectOf(group).components),
    ),
    settings: count(settings),
    bytes: new TextEncoder().encode(JSON.stringify(value)).length,
  };
  return (Object.keys(sizes) as (keyof typeof sizes)[])
    .filter(what => sizes[what] > CATALOGUE_LIMITS[what])
    .map(what =>
      errorAt(
        '',
        'too-large',
        `It has ${sizes[what]} ${what}, and a catalogue can have ${CATALOGUE_LIMITS[what]}.`,
      ),
    );
}

/**
 * Checks a catalogue that is already a value, as in configuration.
 *
 * @throws CatalogueError
 */
export function catalogueOfValue(
  value: JsonValue,
  rules: CatalogueRules = {},
): Catalogue {
  refuse(checkSize(value));
  const { data, error } = catalogueFileSchema.safeParse(value);
  if (error) {
    throw new CatalogueError(
      error.issues.slice(0, MAX_FINDINGS).flatMap(each => explain(each, value)),
    );
  }
  const catalogue = resolveCatalogue(data);
  refuse(checkCatalogue(catalogue, rules));
  return catalogue;
}

/**
 * Reads a catalogue's file.
 *
 * @throws CatalogueError, whose findings have their lines
 */
export function parseCatalogue(
  text: string,
  rules: CatalogueRules = {},
): Catalogue {
  if (text.length > MAX_FILE_SIZE) {
    const message = `The file has more than ${MAX_FILE_SIZE} characters.`;
    refuse([{ ...errorAt('', 'too-large', message), line: 1 }]);
  }
  const { documents, findings } = readYaml(text);
  refuse([...findings, ...documents.flatMap(each => each.misreadings)]);
  if (documents.length !== 1) {
    const finding = errorAt(
      '',
      'wrong-type',
      'A catalogue is one YAML document, with the key groups.',
    );
    refuse([documents[1]?.locate(finding) ?? { ...finding, line: 1 }]);
  }
  const [{ value, locate }] = documents;
  try {
    return catalogueOfValue(value, rules);
  } catch (error) {
    throw error instanceof CatalogueError
      ? new CatalogueError(sortBy(error.findings.map(locate), 'line'))
      : error;
  }
}
