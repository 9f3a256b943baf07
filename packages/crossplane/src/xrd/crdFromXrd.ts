import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import pick from 'lodash/pick';
import type { Crd, Xrd } from '../types';
import { conditions, crossplaneSpec, printerColumns } from './machinery';

/** The CRD that Crossplane 2.2 derives from an XRD, less its owner reference. */
export function crdFromXrd({ metadata, spec }: Xrd): Crd {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: metadata.name },
    spec: {
      group: spec.group,
      scope: spec.scope,
      names: {
        ...spec.names,
        categories: [...(spec.names.categories ?? []), 'composite'],
      },
      versions: spec.versions.map(version => ({
        name: version.name,
        served: version.served,
        storage: version.referenceable,
        additionalPrinterColumns: [
          ...(version.additionalPrinterColumns ?? []),
          ...printerColumns,
        ],
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: rootSchema(
            version.schema.openAPIV3Schema,
            spec.scope,
          ),
        },
      })),
    },
  };
}

/** Crossplane keeps only these keywords of the top levels: no default on `spec`, no pattern on the name. */
function rootSchema(root: Schema, scope: Xrd['spec']['scope']): Schema {
  const { metadata, spec, status } = root.properties ?? {};
  const kept = ['description', 'required', 'oneOf', 'x-kubernetes-validations'];
  const maxLength = Math.min(metadata?.properties?.name?.maxLength ?? 63, 63);
  return {
    ...pick(root, 'description', 'x-kubernetes-validations'),
    type: 'object',
    required: ['spec'],
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: {
        type: 'object',
        properties: { name: { type: 'string', maxLength } },
      },
      spec: {
        ...pick(spec, kept, 'x-kubernetes-preserve-unknown-fields'),
        type: 'object',
        properties: { ...spec?.properties, crossplane: crossplaneSpec(scope) },
      },
      status: {
        ...pick(status, kept),
        type: 'object',
        properties: { ...status?.properties, conditions },
      },
    },
  };
}
