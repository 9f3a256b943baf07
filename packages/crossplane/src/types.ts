import type { JsonObject } from '@backstage/types';
import type {
  Manifest,
  Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

export type PrinterColumn = {
  name: string;
  type: string;
  jsonPath: string;
  priority?: number;
};

export type ResourceNames = {
  kind: string;
  plural: string;
  shortNames?: string[];
  categories?: string[];
};

/** A CompositeResourceDefinition of `apiextensions.crossplane.io/v2`. */
export type Xrd = Required<
  Manifest<{
    group: string;
    names: ResourceNames;
    scope: 'Namespaced' | 'Cluster';
    defaultCompositionRef?: { name: string };
    versions: {
      name: string;
      served: boolean;
      referenceable: boolean;
      additionalPrinterColumns?: PrinterColumn[];
      schema: { openAPIV3Schema: Schema };
    }[];
  }>
>;

export type Crd = Required<
  Manifest<{
    group: string;
    names: ResourceNames;
    scope: 'Namespaced' | 'Cluster';
    versions: {
      name: string;
      served: boolean;
      storage: boolean;
      additionalPrinterColumns: PrinterColumn[];
      subresources: { status: JsonObject };
      schema: { openAPIV3Schema: Schema };
    }[];
  }>
>;

export type PipelineStep = {
  step: string;
  functionRef: { name: string };
  input?: JsonObject;
};

export type Composition = Required<
  Manifest<{
    compositeTypeRef: { apiVersion: string; kind: string };
    mode: 'Pipeline';
    pipeline: PipelineStep[];
  }>
>;

/** One Crossplane package, named after its folder. */
export type Configuration = {
  name: string;
  xrd: Xrd;
  composition: Composition;
};
