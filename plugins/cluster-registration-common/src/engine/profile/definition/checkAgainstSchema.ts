import type { Finding } from '../../findings/Finding';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '../../findings/fieldPath';
import { errorAt } from '../../findings/findings';
import type { Schema } from '../../schema/Schema';
import { isOpen } from './applyGates';
import { checkDiagnosis } from './checkDiagnosis';
import { checkExpression } from './checkExpression';
import type { ProfileDefinition, SchemaGate } from './ProfileDefinition';
import { explainUnknownPath } from '../../schema/schemaAt';

/** Checks each path and expression of a profile, so that a typo cannot silently switch a guard off. */
export function checkAgainstSchema(
  definition: ProfileDefinition,
  schema: Schema,
): Finding[] {
  const findings: Finding[] = [];
  const path = (at: PathSegments, text: string | undefined): void => {
    const unknown = text && explainUnknownPath(schema, parsePath(text));
    if (unknown) {
      const { message, hint } = unknown;
      findings.push(errorAt(formatPath(at), 'unknown-field', message, hint));
    }
  };
  // For what the form sets, or hides as a whole.
  const single = (at: PathSegments, text: string): void => {
    if (text.includes('[*]') || !text.startsWith('spec.')) {
      const message = 'This needs one field under spec, without [*].';
      findings.push(errorAt(formatPath(at), 'invalid-value', message));
    }
  };
  const input = (at: PathSegments, text: string): void => {
    path(at, text);
    single(at, text);
  };
  const cel = (
    at: PathSegments,
    text: string | undefined,
    ...more: string[]
  ): void => {
    if (text) {
      const variables = ['self', ...more];
      findings.push(
        ...checkExpression(text, formatPath(at), schema, variables),
      );
    }
  };
  const open = <T extends SchemaGate>(items: T[] = []): [number, T][] =>
    [...items.entries()].filter(([, item]) => isOpen(item, schema));

  definition.lead?.forEach((text, index) => input(['lead', index], text));
  for (const [key, field] of Object.entries(definition.fields ?? {})) {
    const at = ['fields', key];
    if (isOpen(field, schema)) {
      path(at, key);
      cel([...at, 'when'], field.when);
      cel([...at, 'defaultExpression'], field.defaultExpression);
      cel([...at, 'immutableWhen'], field.immutableWhen, 'oldSelf');
    }
    if (field.when || field.defaultExpression || field.default !== undefined) {
      single(at, key);
    }
    if (field.immutableWhen && !field.immutable) {
      const message = 'immutableWhen needs a reason under immutable.';
      findings.push(errorAt(formatPath(at), 'missing-field', message));
    }
    if (field.required && field.when) {
      const message = 'required holds always. Beside when, write a rule.';
      findings.push(errorAt(formatPath(at), 'invalid-value', message));
    }
  }
  definition.choices?.forEach(({ options }, choice) => {
    for (const [index, { fields = [] }] of open(options)) {
      const at = ['choices', choice, 'options', index, 'fields'];
      fields.forEach(text => input(at, text));
    }
  });
  for (const [index, rule] of open(definition.rules)) {
    cel(['rules', index, 'rule'], rule.rule, 'oldSelf');
    path(['rules', index, 'path'], rule.path);
  }
  definition.references?.forEach(({ fill, when }, index) => {
    cel(['references', index, 'when'], when);
    Object.keys(fill).forEach(key =>
      input(['references', index, 'fill', key], key),
    );
  });
  for (const [index, note] of open(definition.changeNotes)) {
    path(['changeNotes', index, 'path'], note.path);
    cel(['changeNotes', index, 'when'], note.when, 'oldSelf');
  }
  for (const [index, note] of open(definition.decommissionNotes)) {
    cel(['decommissionNotes', index, 'when'], note.when);
  }

  const { facts, diagnoses, messagePath, healthyWhen } =
    definition.status ?? {};
  for (const [key, value] of Object.entries(healthyWhen ?? {})) {
    const at = ['status', 'healthyWhen', key];
    path(at, key);
    if (typeof value === 'object' || key.includes('[*]')) {
      const message =
        'This needs one field, and text, a number, true or false.';
      findings.push(errorAt(formatPath(at), 'invalid-value', message));
    }
  }
  path(['status', 'messagePath'], messagePath);
  for (const [index, fact] of open(facts)) {
    path(['status', 'facts', index, 'path'], fact.path);
  }
  for (const [index, rule] of open(diagnoses)) {
    const at = ['status', 'diagnoses', index];
    findings.push(...checkDiagnosis(rule, at));
    [...Object.keys(rule.when), rule.since, rule.messagePath]
      .filter(text => typeof text === 'string')
      .filter(text => !/^(?:conditions|seen)\./.test(text))
      .forEach(text => path(at, text));
  }
  return findings;
}
