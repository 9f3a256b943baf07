import type { JsonObject } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { Proposal } from '../../fleet/types';
import type { Manifest } from '../../manifest/types';
import type { Description } from '../../profile/Profile';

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

/** An owner that the requester may act for, and where. */
export type Grant = {
  owner: string;
  namespaces: string[];
  /** Further Secrets that it may name, as `<namespace>/<name>` with `*` for any text. */
  secrets: string[];
  /** The only environments that it may use. Without a list, any whose values it may have. */
  environments?: string[];
  /** The only provider configs that it may use. Without a list, those of the default environment and of `environments`. */
  providerConfigs?: string[];
  /** Whether it may set privileged labels, and use a profile's other powers. */
  privileged: boolean;
};

/** A target as one requester may use it. */
export type TargetView = {
  id: string;
  title: string;
  /** With `{namespace}`, `{name}` and `{profile}` to fill in. */
  pathTemplate: string;
  grants: Grant[];
  /** As `key=value`, or `key` for any value but `false`. `*` stands for any text. */
  privilegedLabels: string[];
  /** The patterns of Secrets that are set aside for some team. */
  reservedSecrets: string[];
  help?: string;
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
