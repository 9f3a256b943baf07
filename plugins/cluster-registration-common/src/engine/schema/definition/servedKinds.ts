import type { JsonObject } from '@backstage/types';
import get from 'lodash/get';
import orderBy from 'lodash/orderBy';
import { quote } from '../../findings/findings';
import { isJsonObject } from '../../manifest/json';
import { crdsFromXrd } from './crdsFromXrd';
import { schemaFlaw } from './schemaFlaw';
import { withObjectFields } from './servedSchema';
import type { Crd, ServedKind, Xrd } from './types';

const API_VERSIONS: Record<string, string[] | undefined> = {
  CustomResourceDefinition: ['apiextensions.k8s.io/v1'],
  CompositeResourceDefinition: [
    'apiextensions.crossplane.io/v1',
    'apiextensions.crossplane.io/v2',
  ],
};

/** Whether a document calls itself an XRD or a CRD. */
export function isDefinition({ kind }: JsonObject): boolean {
  return typeof kind === 'string' && Object.hasOwn(API_VERSIONS, kind);
}

function flawOf(document: JsonObject): string | undefined {
  const known = API_VERSIONS[String(document.kind)] ?? [];
  if (!known.includes(String(document.apiVersion))) {
    return `has the apiVersion ${quote(document.apiVersion)}. Use ${known.join(' or ')}`;
  }
  const names = [
    'names',
    ...(get(document, 'spec.claimNames') ? ['claimNames'] : []),
  ];
  const missing = [
    'spec.group',
    ...names.flatMap(at => [`spec.${at}.kind`, `spec.${at}.plural`]),
  ].find(path => typeof get(document, path) !== 'string');
  if (missing) {
    return `has no ${missing}`;
  }
  const versions: unknown = get(document, 'spec.versions');
  if (!Array.isArray(versions) || !versions.some(each => each?.served)) {
    return 'serves no version';
  }
  const bare = versions.findIndex(
    each =>
      typeof each?.name !== 'string' ||
      !isJsonObject(each.schema?.openAPIV3Schema),
  );
  if (bare >= 0) {
    return `needs a name and a schema.openAPIV3Schema in spec.versions[${bare}]`;
  }
  const flaw = versions
    .map(({ schema }, at) =>
      schemaFlaw(schema.openAPIV3Schema, [
        'spec',
        'versions',
        at,
        'schema',
        'openAPIV3Schema',
      ]),
    )
    .find(Boolean);
  return flaw && `cannot be used: ${flaw}`;
}

/** Kubernetes' order: v2, v1, v2beta1, v1beta2, v1alpha1, and then the rest. */
function maturity(version: string): number {
  const [, major, stage, minor = 0] =
    /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  const stability = ['alpha', 'beta', undefined].indexOf(stage);
  return major ? stability * 1e8 + Number(major) * 1e4 + Number(minor) : -1;
}

function kindsOf({ spec }: Crd): ServedKind[] {
  const { group, names, scope } = spec;

  return orderBy(
    spec.versions.filter(({ served }) => served),
    [
      each => !each.deprecated,
      each => Boolean(each.storage),
      each => maturity(each.name),
    ],
    ['desc', 'desc', 'desc'],
  ).map(version => ({
    type: {
      group,
      version: version.name,
      kind: names.kind,
      plural: names.plural,
      namespaced: scope !== 'Cluster',
    },
    schema: withObjectFields({
      ...version.schema.openAPIV3Schema,
      ...(!version.subresources?.status && { 'x-writes-status': true }),
    }),
    ...(version.deprecated && {
      deprecation:
        version.deprecationWarning ??
        `${group}/${version.name} ${names.kind} is deprecated.`,
    }),
    columns: version.additionalPrinterColumns ?? [],
  }));
}

/**
 * Every kind and version that an XRD or a CRD makes an API server serve. A claim
 * comes before its composite and a preferred version before the others, so the
 * first is the one to offer. Throws if the document is not a usable definition.
 */
export function servedKinds(document: JsonObject): ServedKind[] {
  if (!isDefinition(document)) {
    throw new Error(
      `Expected a CompositeResourceDefinition or a CustomResourceDefinition, but the kind is ${quote(document.kind)}.`,
    );
  }
  const flaw = flawOf(document);
  if (flaw) {
    const name = quote(get(document, 'metadata.name') ?? '');
    throw new Error(`The ${document.kind} ${name} ${flaw}.`);
  }
  const crds =
    document.kind === 'CustomResourceDefinition'
      ? [document as unknown as Crd]
      : crdsFromXrd(document as unknown as Xrd).reverse();
  return crds.flatMap(kindsOf);
}
