import type { JsonObject } from '@backstage/types';
import type { Finding } from '../../engine/findings/Finding';
import { formatPath, parsePath } from '../../engine/findings/fieldPath';
import { errorAt, quote } from '../../engine/findings/findings';
import { hasRightShape } from '../../engine/profile/validateManifest';
import { applyDefaults } from '../../engine/schema/applyDefaults';
import { checkRules } from '../../engine/schema/checkRules';
import { checkStructure } from '../../engine/schema/checkStructure';
import type { Schema } from '../../engine/schema/Schema';
import type { TopologyVariable } from './types';

export function variableValues(variables: TopologyVariable[] = []): JsonObject {
  return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
}

/** Validates variables against `variablesSchema`. Each path starts with a variable's name. */
export function checkVariableValues(
  values: JsonObject,
  schema: Schema,
  previous?: JsonObject,
): Finding[] {
  const defaulted = applyDefaults(values, schema);
  const findings = checkStructure(defaulted, schema);
  return hasRightShape(findings)
    ? [
        ...findings,
        ...checkRules(
          defaulted,
          schema,
          previous && applyDefaults(previous, schema),
        ),
      ]
    : findings;
}

/** @param path - of the list in the manifest */
export function checkVariables(
  path: string,
  variables: TopologyVariable[],
  schema: Schema,
  previous?: TopologyVariable[],
): Finding[] {
  return checkVariableValues(
    variableValues(variables),
    schema,
    previous && variableValues(previous),
  ).map(finding => {
    const [name, ...inside] = parsePath(finding.path);
    const index = variables.findIndex(variable => variable.name === name);
    if (index < 0) {
      return errorAt(
        path,
        'missing-variable',
        `The class needs the variable ${quote(name)}.`,
        finding.hint,
      );
    }
    const unknown = finding.code === 'unknown-field' && inside.length === 0;
    return {
      ...finding,
      // Other codes would say that the manifest does not fit its own schema.
      code: unknown ? 'unknown-variable' : 'invalid-variable',
      path: formatPath([
        ...parsePath(path),
        index,
        ...(unknown ? ['name'] : ['value', ...inside]),
      ]),
      message: unknown
        ? `The class has no variable ${quote(name)}.`
        : finding.message,
    };
  });
}
