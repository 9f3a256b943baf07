import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import mapValues from 'lodash/mapValues';
import omitBy from 'lodash/omitBy';
import type { Xrd } from '../types';
import { crdFromXrd } from '../xrd/crdFromXrd';

const TEXT_MAP = { type: 'object', additionalProperties: { type: 'string' } };
const NAME = {
  type: 'string',
  maxLength: 63,
  pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
};

/** Says in plain JSON Schema what Kubernetes implies. Editors apply no defaults, and run no CEL. */
export function toJsonSchema(schema: Schema): Record<string, unknown> {
  const { properties, items, additionalProperties, required, ...rest } = schema;
  const closed =
    schema.type === 'object' && !schema['x-kubernetes-preserve-unknown-fields'];
  const missable = required?.filter(
    key => properties?.[key]?.default === undefined,
  );
  return {
    ...omitBy(rest, (_, key) => key.startsWith('x-kubernetes-')),
    ...(schema['x-kubernetes-int-or-string'] && {
      type: ['integer', 'string'],
    }),
    ...(schema['x-kubernetes-list-type'] === 'set' && { uniqueItems: true }),
    ...(missable?.length && { required: missable }),
    properties: properties && mapValues(properties, toJsonSchema),
    items: items && toJsonSchema(items),
    additionalProperties:
      typeof additionalProperties === 'object'
        ? toJsonSchema(additionalProperties)
        : (additionalProperties ?? (closed ? false : undefined)),
  };
}

/** The JSON Schema by which an editor completes and checks a manifest. */
export function editorSchema(xrd: Xrd, notice: string): object {
  const { group, names, versions } = crdFromXrd(xrd).spec;
  const [{ name: version, schema }] = versions.filter(({ storage }) => storage);
  const { description, properties = {} } = schema.openAPIV3Schema;
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    $comment: notice,
    title: names.kind,
    description,
    type: 'object',
    required: ['apiVersion', 'kind', 'metadata', 'spec'],
    properties: {
      apiVersion: { const: `${group}/${version}` },
      kind: { const: names.kind },
      metadata: {
        type: 'object',
        required: ['name'],
        properties: {
          name: { ...NAME, ...properties.metadata.properties?.name },
          namespace: NAME,
          labels: TEXT_MAP,
          annotations: TEXT_MAP,
        },
      },
      spec: toJsonSchema(properties.spec),
      status: { type: 'object' },
    },
    additionalProperties: false,
  };
}
