import type { JsonObject } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { Proposal } from '../../fleet/types';
import type { Manifest } from '../../manifest/types';
import type { Description } from '../../profile/hooks/Description';

/**
 * The values of the `register-cluster` template.
 *
 * @public
 */
export type CreateRequest = {
  name: string;
  /** May be left out when the owner has only one. */
  namespace?: string;
  /** An entity reference; a bare name means a group. */
  owner: string;
  /** A JSON merge patch over the preset's. */
  spec?: JsonObject;
  preset?: string;
  profile?: string;
  target?: string;
  description?: string;
  labels?: JsonObject;
  annotations?: JsonObject;
};

/**
 * What a request comes to before the fleet is looked at.
 *
 * @public
 */
export type Draft = {
  ref: ResourceRef;
  manifest: Manifest;
  file: { path: string; content: string };
  findings: Finding[];
  /** Absent while the manifest is too wrong to describe. */
  description?: Description;
};

export type Plan = Draft &
  (
    | { action: 'refuse'; proposal?: undefined }
    | { action: 'create'; proposal?: undefined }
    | { action: 'update'; proposal: Proposal }
    /** Without a proposal, the same manifest is merged already. */
    | { action: 'none'; proposal?: Proposal }
  );
