import type { JsonObject } from '@backstage/types';
import type { Manifest, ResourceType } from '../../manifest/types';
import type { Schema } from '../Schema';

/** A column of `kubectl get`. */
export type PrinterColumn = {
  name: string;
  type: string;
  jsonPath: string;
  description?: string;
  priority?: number;
};

type Names = {
  kind: string;
  plural: string;
  categories?: string[];
};

type DefinitionVersion = {
  name: string;
  served: boolean;
  deprecated?: boolean;
  deprecationWarning?: string;
  additionalPrinterColumns?: PrinterColumn[];
  schema: { openAPIV3Schema: Schema };
};

/** A CompositeResourceDefinition, of `apiextensions.crossplane.io/v1` or `v2`. */
export type Xrd = Required<
  Manifest<{
    group: string;
    names: Names;
    claimNames?: Names;
    scope?: 'Namespaced' | 'Cluster' | 'LegacyCluster';
    defaultCompositionRef?: { name: string };
    defaultCompositionUpdatePolicy?: string;
    defaultCompositeDeletePolicy?: string;
    versions: (DefinitionVersion & { referenceable: boolean })[];
  }>
>;

/** A CustomResourceDefinition, of `apiextensions.k8s.io/v1`. */
export type Crd = Required<
  Manifest<{
    group: string;
    names: Names;
    scope: 'Namespaced' | 'Cluster';
    versions: (DefinitionVersion & {
      storage: boolean;
      subresources?: { status?: JsonObject };
    })[];
  }>
>;

/** One version of one kind, as an API server serves it. */
export type ServedKind = {
  type: ResourceType;
  /** Of the whole object, with the fields that Kubernetes and Crossplane add. */
  schema: Schema;
  /** The warning, if this version is deprecated. */
  deprecation?: string;
  columns: PrinterColumn[];
};
