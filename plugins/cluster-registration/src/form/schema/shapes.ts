import type { JsonValue } from '@backstage/types';
import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import intersection from 'lodash/intersection';

/** The fields that someone must answer. A default is an answer. */
export function neededKeys({ required = [], properties }: Schema): string[] {
  return required.filter(key => properties?.[key]?.default === undefined);
}

export function isOpen(schema: Schema): boolean {
  return Boolean(
    schema['x-kubernetes-preserve-unknown-fields'] ||
    schema['x-kubernetes-embedded-resource'] ||
    schema.additionalProperties === true,
  );
}

/** Whether it is an object that is asked for field by field. It may have none. */
export function isGroup(schema: Schema): boolean {
  return schema.properties
    ? Object.keys(schema.properties).length > 0 || !isOpen(schema)
    : schema.type === 'object' &&
        !schema.additionalProperties &&
        !isOpen(schema);
}

/** The sets of fields of which an object may have only one. */
export function armsOf({
  properties = {},
  maxProperties,
  oneOf = [],
}: Schema): string[][] {
  const keys = Object.keys(properties);
  if (maxProperties === 1) {
    return keys.length > 1 ? keys.map(key => [key]) : [];
  }
  const shared = intersection(...oneOf.map(({ required }) => required ?? []));
  const arms = oneOf.map(({ required = [] }) =>
    required.filter(key => keys.includes(key) && !shared.includes(key)),
  );
  const isChoice =
    arms.every(arm => arm.length > 0) &&
    new Set(arms.flat()).size === arms.flat().length;
  return isChoice ? arms : [];
}

/** Whether `{}` or `[]` could be a valid value. */
export function mayBeEmpty(schema: Schema): boolean {
  return (
    !schema.minProperties &&
    !schema.minItems &&
    !schema.oneOf &&
    neededKeys(schema).length === 0
  );
}

/** What a new item or entry starts as. */
export function blankOf({ type, default: usual }: Schema = {}): JsonValue {
  const byType: Record<string, JsonValue> = {
    object: {},
    array: [],
    boolean: false,
  };
  return usual ?? byType[type ?? ''] ?? '';
}
