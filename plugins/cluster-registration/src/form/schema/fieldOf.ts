import type { JsonValue } from '@backstage/types';
import {
  type PathSegments,
  type Schema,
  formatPath,
  isWithin,
  summaryOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ComponentType } from 'react';
import { findingText, firstErrorAt } from '../findingText';
import type { SpecInputs } from '../types';
import { getAt } from './setAt';
import { titleOf } from './titleOf';

/** What the generic editor adds, for a schema that nobody has laid out by hand. */
export type Inputs = SpecInputs & {
  generic?: {
    /** What the default of an enclosing object says of a field. */
    usual(path: PathSegments): JsonValue | undefined;
  };
};

export type SchemaFieldProps = {
  schema: Schema;
  path: PathSegments;
  inputs: Inputs;
  /** Paths below `spec` that are asked for elsewhere. */
  omit?: string[];
  /** Marks it as one that must be answered. */
  required?: boolean;
  /** Folds it away, if it is a group. */
  optional?: boolean;
};

/** For a part that holds other fields. */
export type ContainerProps = SchemaFieldProps & {
  Input: ComponentType<SchemaFieldProps>;
};

/** What every kind of input shows. */
export type Field = {
  schema: Schema;
  title: string;
  help?: string;
  value: JsonValue | undefined;
  /** What applies while it is empty. */
  fallback: JsonValue | undefined;
  problem?: string;
  /** Why it cannot change. */
  locked?: string;
  required: boolean;
  onChange(value: JsonValue | undefined): void;
};

export function lockAt(
  { locked = {} }: Pick<Inputs, 'locked'>,
  path: PathSegments,
): string | undefined {
  const at = formatPath(path);
  return Object.entries(locked).find(([parent]) => isWithin(at, parent))?.[1];
}

/** The same for a path from the manifest's root. */
export function lockIn(
  inputs: Pick<Inputs, 'locked'>,
  [root, ...path]: PathSegments,
): string | undefined {
  return root === 'spec' ? lockAt(inputs, path) : undefined;
}

/** @param hasFields - whether it leaves the errors inside it to other inputs */
export function fieldOf(
  { schema, path, inputs, required = false }: SchemaFieldProps,
  hasFields = false,
): Field {
  const fullPath = formatPath(['spec', ...path]);
  const error = firstErrorAt(
    inputs.findings.filter(each => !hasFields || each.path === fullPath),
    fullPath,
  );
  const fallback =
    inputs.inherited?.[formatPath(path)] ??
    inputs.generic?.usual(path) ??
    schema.default;
  return {
    schema,
    title: schema.title ?? titleOf(path[path.length - 1]),
    help: inputs.generic ? summaryOf(schema) : schema.description,
    value: getAt(inputs.spec, path),
    fallback,
    problem: error && findingText(error),
    locked: lockAt(inputs, path),
    required: required && fallback === undefined,
    onChange: next => inputs.set(path, next),
  };
}
