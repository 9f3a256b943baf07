import type { JsonObject } from '@backstage/types';
import omit from 'lodash/omit';
import type { Schema } from './Schema';

const STANDARD_FIELDS = ['apiVersion', 'kind', 'metadata', 'status'];

/** What a manifest holds beside `apiVersion`, `kind`, `metadata`, `spec` and `status`. */
export function topLevelFields(manifest: JsonObject): JsonObject {
  return omit(manifest, STANDARD_FIELDS, 'spec');
}

/** For a kind without a `spec`, the schema of the top-level fields that a request's `spec` stands for. */
export function topLevelSchema(schema: Schema): Schema | undefined {
  const { properties = {}, required = [] } = schema;
  return properties.spec || schema['x-kubernetes-preserve-unknown-fields']
    ? undefined
    : {
        type: 'object',
        properties: omit(properties, STANDARD_FIELDS),
        required: required.filter(key => !STANDARD_FIELDS.includes(key)),
      };
}
