import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { LiveResource, Manifest } from '../../manifest/types';
import type { Description } from '../../profile/Profile';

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

/**
 * One field that differs. Both values count the schema's defaults, and are
 * absent where the field is.
 *
 * @public
 */
export type FieldChange = { path: string; from?: JsonValue; to?: JsonValue };

/**
 * Something that a change does, or fails to do, and that its diff does not show.
 *
 * @public
 */
export type Consequence = {
  /** A `destructive` one must be confirmed. */
  severity: 'destructive' | 'warning' | 'info';
  /** A stable word for programs, such as `workloads-deleted`. */
  code: string;
  path: string;
  message: string;
  /** A shell command that finishes the job. */
  command?: string;
};

/** What a change comes to before Git and the world are looked at. */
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
  /** Absent while the manifest is too wrong to describe. */
  description?: Description;
};
