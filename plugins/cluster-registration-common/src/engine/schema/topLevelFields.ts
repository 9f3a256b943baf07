import type { JsonObject } from '@backstage/types';
import omit from 'lodash/omit';
import type { Schema } from './Schema';

const FRAME = ['apiVersion', 'kind', 'metadata', 'status'];

/** What a manifest holds beside its frame. */
export function topLevelFields(manifest: JsonObject): JsonObject {
  return omit(manifest, FRAME, 'spec');
}

/** For a kind without a `spec`, the schema of the top-level fields that a request's `spec` stands for. */
export function topLevelSchema(schema: Schema): Schema | undefined {
  const { properties = {}, required = [] } = schema;
  return properties.spec || schema['x-kubernetes-preserve-unknown-fields']
    ? undefined
    : {
        type: 'object',
        properties: omit(properties, FRAME),
        required: required.filter(key => !FRAME.includes(key)),
      };
}
