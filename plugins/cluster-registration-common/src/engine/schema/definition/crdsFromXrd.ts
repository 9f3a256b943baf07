import pick from 'lodash/pick';
import type { Schema } from '../Schema';
import {
  type ResourceForm,
  printerColumns,
  specFields,
  statusFields,
} from './machinery';
import type { Crd, Xrd } from './types';

/** Crossplane keeps only these keywords of the top levels: no default on `spec`, no pattern on the name. */
function rootSchema(
  root: Schema,
  form: ResourceForm,
  xrd: Xrd['spec'],
): Schema {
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
        properties: { ...spec?.properties, ...specFields(form, xrd) },
      },
      status: {
        ...pick(status, kept),
        type: 'object',
        properties: { ...status?.properties, ...statusFields(form) },
      },
    },
  };
}

function crdFor(
  { spec }: Xrd,
  form: ResourceForm,
  names: Xrd['spec']['names'],
): Crd {
  const category = form === 'Claim' ? 'claim' : 'composite';
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${names.plural}.${spec.group}` },
    spec: {
      group: spec.group,
      scope:
        form === 'Claim' || form === 'Namespaced' ? 'Namespaced' : 'Cluster',
      names: { ...names, categories: [...(names.categories ?? []), category] },
      versions: spec.versions.map(version => ({
        ...pick(version, 'name', 'served', 'deprecated', 'deprecationWarning'),
        storage: version.referenceable,
        additionalPrinterColumns: [
          ...(version.additionalPrinterColumns ?? []),
          ...printerColumns(form),
        ],
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: rootSchema(
            version.schema.openAPIV3Schema,
            form,
            spec,
          ),
        },
      })),
    },
  };
}

/**
 * The CRDs that Crossplane 2 derives from an XRD, less their owner references:
 * the composite's, then the claim's if there is one.
 */
export function crdsFromXrd(xrd: Xrd): Crd[] {
  const { names, claimNames, scope } = xrd.spec;
  const usual = xrd.apiVersion.endsWith('/v1') ? 'LegacyCluster' : 'Namespaced';
  return [
    crdFor(xrd, scope ?? usual, names),
    ...(claimNames ? [crdFor(xrd, 'Claim', claimNames)] : []),
  ];
}
