import type { JsonObject } from '@backstage/types';

/**
 * A kind that a Kubernetes API server serves.
 *
 * @alpha
 */
export type ResourceType = {
  /** Empty for the core group. */
  group: string;
  version: string;
  kind: string;
  plural: string;
  /** Whether namespaces divide it among the teams. */
  namespaced: boolean;
  /** The one namespace that holds every team's. They then go by name and owner, as a cluster-scoped kind's do. */
  sharedNamespace?: string;
  /** Where only some of the kind are served: the text that those have, by path. */
  only?: Record<string, string>;
};

/**
 * The part of Kubernetes' metadata that stands in Git.
 *
 * @public
 */
export type Metadata = {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
};

/**
 * A resource as it stands in Git.
 *
 * @public
 */
export type Manifest<Spec = JsonObject> = {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
  spec?: Spec;
};

/**
 * An item of `status.conditions`.
 *
 * @alpha
 */
export type Condition = {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  observedGeneration?: number;
  lastTransitionTime?: string;
};

/**
 * A resource as an API server returns it.
 *
 * @alpha
 */
export type LiveResource = Manifest & {
  metadata: {
    uid?: string;
    resourceVersion?: string;
    generation?: number;
    creationTimestamp?: string;
    deletionTimestamp?: string;
    finalizers?: string[];
    ownerReferences?: {
      kind: string;
      name: string;
      uid?: string;
      controller?: boolean;
    }[];
  };
  status?: JsonObject & { conditions?: Condition[] };
};
