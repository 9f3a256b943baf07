import type { TargetView } from '../engine/access/TargetView';
import type { Finding } from '../engine/findings/Finding';
import type { ResourceRef } from '../engine/fleet/ResourceRef';
import type { Draft } from '../engine/flows/create/types';
import type { LiveResource } from '../engine/manifest/types';
import type { Suggestion } from '../engine/profile/hooks/Lookup';
import type { ProfileData } from '../engine/profile/Profile';
import type { PullRequestLink } from '../engine/status/pullRequests';

/** The id of the backend and frontend plugins. */
export const PLUGIN_ID = 'cluster-registration';

/** `GET /form`: all that a form needs to draft requests by itself. */
export type FormResponse = {
  profile: ProfileData;
  /** The default one first. */
  targets: (TargetView & {
    related?: LiveResource[];
    /** Replaces the profile, where this target's cluster has another release of the schema. */
    profile?: ProfileData;
  })[];
};

/**
 * `POST /requests/plans`: what a request would do.
 *
 * @public
 */
export type PlanResponse = Draft & {
  action: 'create' | 'update' | 'none' | 'refuse';
  entityRef: string;
  /** Values that the form can offer, by the field's path. */
  suggestions: Record<string, Suggestion[]>;
  /** The open pull request that the request would update or leave. */
  pullRequest?: PullRequestLink;
};

/**
 * `POST /requests`: what a request did.
 *
 * @public
 */
export type RequestResponse = {
  result: 'created' | 'updated' | 'unchanged';
  /** Empty when the same manifest is merged already. */
  pullRequests: { url: string; entityRefs: string[] }[];
  entityRef: string;
  ref: ResourceRef;
  /** Warnings and notes. */
  findings: Finding[];
  /** What Argo CD will do once it is merged. */
  impact?: Draft['impact'];
};

/**
 * One resource of the fleet.
 *
 * @public
 */
export type FleetItem = {
  ref: ResourceRef;
  entityRef: string;
  entityType: string;
  owner?: string;
  description?: string;
  file?: { path: string; url: string; editUrl: string };
  pullRequest?: PullRequestLink;
};
