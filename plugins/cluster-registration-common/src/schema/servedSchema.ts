import type { Schema } from './Schema';

const FREE_FORM: Schema = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
};

/** Adds the fields that the API server accepts for every kind. */
export function withObjectFields(schema: Schema): Schema {
  const { metadata, ...properties } = schema.properties ?? {};
  return {
    ...schema,
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { ...metadata, ...FREE_FORM },
      ...properties,
    },
  };
}

/** Adds what Crossplane 2 adds when it turns an XRD into a CRD. */
export function withCrossplaneFields(schema: Schema): Schema {
  const spec = schema.properties?.spec ?? { type: 'object' };
  return withObjectFields({
    ...schema,
    required: ['spec'],
    properties: {
      ...schema.properties,
      spec: {
        ...spec,
        properties: { ...spec.properties, crossplane: FREE_FORM },
      },
    },
  });
}
