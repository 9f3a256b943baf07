import { specFields } from './machinery';
import type { Schema } from '../Schema';

/** Adds the fields that the API server accepts for every kind. */
export function withObjectFields(schema: Schema): Schema {
  const { metadata, ...properties } = schema.properties ?? {};
  return {
    ...schema,
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: {
        ...metadata,
        type: 'object',
        'x-kubernetes-preserve-unknown-fields': true,
      },
      ...properties,
    },
  };
}

/** Completes the schema of one of our own XRDs, whose names become DNS labels. */
export function withCrossplaneFields(schema: Schema): Schema {
  const { metadata, spec = { type: 'object' } } = schema.properties ?? {};
  const name = { ...metadata?.properties?.name, format: 'k8s-short-name' };
  return withObjectFields({
    ...schema,
    required: ['spec'],
    properties: {
      ...schema.properties,
      metadata: { properties: { name } },
      spec: {
        ...spec,
        properties: { ...spec.properties, ...specFields('Namespaced') },
      },
    },
  });
}
