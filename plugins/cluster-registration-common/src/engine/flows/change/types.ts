import type { JsonObject } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { Proposal } from '../../fleet/types';
import type { FieldChange } from '../../manifest/fields';
import type { LiveResource, Manifest } from '../../manifest/types';
import type { Consequence } from '../../profile/hooks/Consequence';
import type { Description } from '../../profile/hooks/Description';
import type { Schema } from '../../schema/Schema';
import type { Impact } from '../../status/argoCd/impact/types';
import type { ArgoCdUnread } from '../../status/argoCd/types';
import type { PullRequestLink } from '../../status/pullRequests';
import type { Summary } from '../../status/types';
import type { WaitGoal } from '../../status/waitGoals';

/** A resource as it is before a change. */
export type ChangeSubject = {
  ref: ResourceRef;
  /** As it stands in Git. */
  manifest: Manifest;
  /** While it is `unknown`, the resource is taken to be running. */
  live: LiveResource | 'absent' | 'unknown';
  /** The owners that may use its namespace, and so can take it over. */
  owners: string[];
};

/** What a drafted change is checked against. */
export type ChangeContext = {
  subject: ChangeSubject;
  schema: Schema;
  /** As it was asked for. */
  patch: JsonObject;
  /** What the requester saw of this resource, if the request says. */
  seen?: JsonObject;
  proposals: Proposal[];
  /** Whether a pull request was opened for the same patch. */
  hasSameIntent(proposal: Proposal): boolean;
  status(): { summary?: Summary; argoCdUnread?: ArgoCdUnread };
  /** The ids of the components that a manifest switches on. */
  componentsOf(manifest: Manifest): string[];
  waitFor?: WaitGoal;
  inWaves?: boolean;
};

/** What a change comes to before Git is read again and the lookups run. */
export type ChangeDraft = {
  ref: ResourceRef;
  /** The manifest after the change. */
  manifest: Manifest;
  /** The part of the patch that makes a difference, for `editManifest`. */
  patch: JsonObject;
  /** Empty when the resource is already so. */
  changes: FieldChange[];
  findings: Finding[];
  consequences: Consequence[];
  /** What runs before and after, if both can be told and they differ. */
  versions?: { before: LiveResource; after: LiveResource };
  /** Only the backend knows it. */
  impact?: Impact;
  /** Absent while the manifest is too wrong to describe. */
  description?: Description;
};

/**
 * What a request comes to for one resource.
 *
 * @public
 */
export type PlannedChange = {
  ref: ResourceRef;
  /** A `proposed` one is in an open pull request already. A `later` one waits for its wave. */
  outcome: 'changed' | 'later' | 'proposed' | 'already-so' | 'refused';
  changes: FieldChange[];
  consequences: Consequence[];
  /** What Argo CD will do, if the change bears on the cluster's Secret. */
  impact?: Impact;
  findings: Finding[];
  /** The one that proposes it. */
  pullRequest?: PullRequestLink;
  /** How far one that is already so in Git has come in the cluster. */
  rollout?: { state: 'waiting' | 'ready' | 'blocked'; text: string };
};
