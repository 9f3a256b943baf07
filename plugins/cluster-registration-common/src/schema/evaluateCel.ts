import type { JsonValue } from '@backstage/types';
import {
  type CelInput,
  type CelResult,
  celEnv,
  isCelError,
  isCelList,
  isCelMap,
  parse,
  plan,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import memoize from 'lodash/memoize';
import once from 'lodash/once';
import { isJsonObject, own } from '../manifest/json';
import { childSchema } from './childSchema';
import { compilePattern } from './compilePattern';
import type { Schema } from './Schema';

export type CelOutcome =
  | { outcome: 'value'; value: unknown }
  /** The API server would fail on it too. */
  | { outcome: 'failed'; reason: string }
  /** It needs something that only the API server has. */
  | { outcome: 'unsupported'; reason: string };

type Program = (variables: Record<string, CelInput>) => CelResult;

const KEYWORDS = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
);

const environment = once(() =>
  celEnv({ funcs: strings, re2: { compile: compilePattern } }),
);

const compile = memoize((expression: string): Program | Error => {
  try {
    return plan(environment(), parse(expression));
  } catch (error) {
    return new Error(String(error));
  }
});

/** The names by which a rule can reach a field, with Kubernetes' escapes. */
const celNames = memoize((field: string): string[] => {
  if (KEYWORDS.has(field)) {
    return [field, `__${field}__`];
  }
  const escapes: Record<string, string> = {
    __: '__underscores__',
    '.': '__dot__',
    '-': '__dash__',
    '/': '__slash__',
  };
  return [field.replace(/__|[./-]/g, match => escapes[match])];
});

/** CEL tells integers from doubles, which only the schema can do for JSON. */
export function toCel(value: JsonValue, schema: Schema = {}): CelInput {
  if (Array.isArray(value)) {
    return value.map(item => toCel(item, schema.items));
  }
  if (isJsonObject(value)) {
    const fields = new Map<string, CelInput>();
    for (const [key, child] of Object.entries(value)) {
      const converted = toCel(child ?? null, childSchema(schema, key));
      const names = own(schema.properties, key) ? celNames(key) : [key];
      names.forEach(name => fields.set(name, converted));
    }
    return fields;
  }
  return Number.isInteger(value) && schema.type !== 'number'
    ? BigInt(value as number)
    : value;
}

export function evaluateCel(
  expression: string,
  variables: Record<string, CelInput>,
): CelOutcome {
  const program = compile(expression);
  if (program instanceof Error) {
    return { outcome: 'unsupported', reason: program.message };
  }
  const value = program(variables);
  if (!isCelError(value)) {
    return { outcome: 'value', value };
  }
  // The API server type-checked the rule, so a missing function is our gap.
  const ours = /unbound function|no matching overload|unresolved attribute/;
  return {
    outcome: ours.test(value.message) ? 'unsupported' : 'failed',
    reason: value.message,
  };
}

export function compileProblem(expression: string): string | undefined {
  const program = compile(expression);
  return program instanceof Error ? program.message : undefined;
}

export function fromCel(value: unknown): JsonValue | undefined {
  if (isCelList(value)) {
    return Array.from(value, item => fromCel(item) ?? null);
  }
  if (isCelMap(value)) {
    return Object.fromEntries(
      Array.from(value, ([key, item]) => [String(key), fromCel(item)]),
    );
  }
  return typeof value === 'bigint' ? Number(value) : (value as JsonValue);
}
