import type { JsonObject } from '@backstage/types';
import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type Kind = { apiVersion: string; kind: string };

export type OwnerReference = Kind & {
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
};

/** Enough to find one resource. Every manifest is one. */
export type ResourceRef = Kind & {
  metadata: { name: string; namespace?: string };
};

/** A resource of any kind, as written or as read. */
export type Resource<Spec = JsonObject, Status = JsonObject> = Kind & {
  metadata: {
    name: string;
    namespace?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    uid?: string;
    resourceVersion?: string;
    generation?: number;
    creationTimestamp?: string;
    deletionTimestamp?: string;
    finalizers?: string[];
    ownerReferences?: OwnerReference[];
  };
  spec?: Spec;
  status?: Status & { conditions?: Condition[] };
  data?: JsonObject;
};

export type Connection = {
  url: string;
  /** The certificate that signed the server's. */
  caFile: string;
  token: string;
  /** Whom the API server is to check in place of the token's owner. */
  actAs?: { user: string; groups: string[] };
};
