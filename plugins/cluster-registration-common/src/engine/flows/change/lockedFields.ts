import type { JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import {
  type PathSegments,
  formatPath,
  parsePath,
} from '../../findings/fieldPath';
import { applyMergePatch } from '../../manifest/json';
import type { LiveResource } from '../../manifest/types';
import { holds } from '../../profile/declared/expressions';
import type { Profile } from '../../profile/Profile';
import { applyDefaults } from '../../schema/applyDefaults';
import { checkRules } from '../../schema/checkRules';
import type { Schema } from '../../schema/Schema';
import { previousOf } from './draftChange';
import { patchOfFields, valueAt } from '../../manifest/fields';
import { fieldSchema } from './fieldSchema';
import type { ChangeSubject } from './types';

/** Why a field cannot change, by its path below `spec`. */
export type Locks = {
  value: Record<string, string>;
  /** These can be edited, but cannot come or go. */
  presence: Record<string, string>;
};

/** The fields that a rule on change points at. */
function guardedFields(schema: Schema, at: PathSegments): PathSegments[] {
  return [
    ...(schema['x-kubernetes-validations'] ?? [])
      .filter(({ rule }) => /\boldSelf\b/.test(rule))
      .map(({ fieldPath = '' }) => [...at, ...parsePath(fieldPath)]),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) =>
      guardedFields(child, [...at, key]),
    ),
  ];
}

/** Values on both sides of the present one, so that "can only grow" is no lock. */
function otherValues(
  schema: Schema,
  value: JsonValue | undefined,
): JsonValue[] {
  const text = String(value ?? 'a');
  const number = Number(value ?? 1);
  const byType: Record<string, JsonValue[]> = {
    boolean: [true, false],
    string: [`${text}0`, text.slice(0, -1)],
    integer: [number + 1, number - 1],
    number: [number + 1, number - 1],
  };
  return (schema.enum ?? byType[schema.type ?? ''] ?? []).filter(
    each => !isEqual(each, value),
  );
}

/** What the rules on change say to all of these values, if they refuse them all. */
function refusalOf(
  previous: LiveResource,
  schema: Schema,
  segments: PathSegments,
  values: JsonValue[],
): string | undefined {
  const messages = values.map(value => {
    const tried = applyDefaults(
      applyMergePatch(previous, patchOfFields([{ segments, value }])),
      schema,
    );
    const anyway = checkRules(tried, schema).map(({ message }) => message);
    // One with a hint could not be evaluated, which proves nothing.
    return checkRules(tried, schema, previous).find(
      ({ path, message, hint }) =>
        path === formatPath(segments) && !hint && !anyway.includes(message),
    )?.message;
  });
  return messages.every(Boolean) ? messages[0] : undefined;
}

function lockOf(
  previous: LiveResource,
  schema: Schema,
  segments: PathSegments,
  field: Schema,
): [kind: keyof Locks, reason: string | undefined] {
  const present = valueAt(previous, segments);
  const against = (values: JsonValue[]): string | undefined =>
    refusalOf(previous, schema, segments, values);
  const outright = field['x-kubernetes-validations']?.find(({ rule }) =>
    /^\s*(?:self\s*==\s*oldSelf|oldSelf\s*==\s*self)\s*$/.test(rule),
  );
  if (outright && present !== undefined) {
    return ['value', outright.message ?? 'It cannot change.'];
  }
  if (field.type !== 'object' && field.type !== 'array') {
    return ['value', against(otherValues(field, present))];
  }
  return present === undefined
    ? ['value', against([field.type === 'array' ? [] : {}])]
    : ['presence', against([null])];
}

/**
 * Finds the fields that cannot change by trying other values on the schema's
 * own rules, so a field is locked only while those rules refuse them. A profile can name more.
 */
export function lockedFields(subject: ChangeSubject, profile: Profile): Locks {
  const { schema } = profile;
  const previous = applyDefaults(previousOf(subject, profile), schema);
  const locks: Locks = { value: {}, presence: {} };
  for (const segments of guardedFields(schema, [])) {
    const found = fieldSchema(schema, segments);
    if (segments[0] !== 'spec' || segments.length < 2 || 'problem' in found) {
      continue;
    }
    const [kind, reason] = lockOf(previous, schema, segments, found.schema);
    if (reason) {
      // The rule speaks to someone who has made the edit.
      locks[kind][formatPath(segments.slice(1))] = reason.replace(
        / Restore it\b.*/,
        '',
      );
    }
  }
  for (const [path, { immutable, immutableWhen }] of Object.entries(
    profile.fields ?? {},
  )) {
    const unchanged = { self: previous, oldSelf: previous };
    if (
      immutable &&
      !path.includes('[*]') &&
      holds(immutableWhen, unchanged, schema)
    ) {
      locks.value[formatPath(parsePath(path).slice(1))] = immutable;
    }
  }
  return locks;
}
