import type { JsonObject, JsonValue } from '@backstage/types';
import type { RequestResponse } from '../../../api/types';
import type { Clash } from '../../claims/types';
import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { PullRequestLink } from '../../fleet/types';
import type { LiveResource, Manifest } from '../../manifest/types';
import type { ProfileContext } from '../../profile/Profile';
import type { Read } from '../../lookups/types';

/** What happens to one thing, such as the address. */
export type Effect = { subject: string; text: string };

/** A change that has to reach the cluster before the file may go. */
export type Preparation = {
  id: string;
  title: string;
  /** A JSON merge patch for the manifest. */
  patch: JsonObject;
  /** Whether what lies behind the resource has yet to show it. */
  lagging?: boolean;
};

/** One way to take a resource out of service. */
export type DecommissionMode = {
  /** A word for programs. It is part of branch names. */
  id: string;
  title: string;
  effects: Effect[];
  warnings: string[];
  /** In order, a pull request each. */
  preparations: Preparation[];
  /** Whether the file is set up for this mode, so that nobody has to choose. */
  presumed?: boolean;
  /** What is still to happen, even if the resource itself is gone. */
  unfinished?: string;
};

/** What a profile's modes depend on, beside the resource. */
export type DecommissionContext = ProfileContext & {
  /** The body of each read, or nothing for a 404. */
  bodies: (JsonValue | undefined)[];
  /** Without a file no step can be taken, so every mode must state the same effects: those of what is set. */
  inGit: boolean;
  /** What it shares with another resource. */
  clash?: Clash;
};

/**
 * How a profile's resources are decommissioned. Both functions get the file in
 * Git, or else the live resource, with its defaults and the live status. Once
 * both are gone they get no more than the name.
 */
export type Decommissioning = {
  reads?(resource: LiveResource, context: ProfileContext): Read[];
  modes(
    resource: LiveResource,
    context: DecommissionContext,
  ): DecommissionMode[];
};

/**
 * One pull request on the way out of service, and how far it has come.
 *
 * @public
 */
export type DecommissionStep = {
  id: string;
  title: string;
  /** `syncing` is merged, and has yet to reach the cluster. One step at most is neither `done` nor `later`. */
  state: 'done' | 'due' | 'proposed' | 'syncing' | 'later';
  pullRequest?: PullRequestLink;
  /** What it waits for. */
  note?: string;
};

/** A mode, and how far it has come. */
export type PlannedMode = Pick<DecommissionMode, 'id' | 'title' | 'effects'> & {
  /** The last one removes the file. */
  steps: DecommissionStep[];
  findings: Finding[];
  /** Stands for the effects, the findings and the next step. */
  previewDigest?: string;
};

/** `GET /decommissions/:target/:profile/:namespace/:name`. */
export type DecommissionPlan = {
  ref: ResourceRef;
  noun: string;
  modes: PlannedMode[];
  /** The one that is under way, or the only one. Otherwise a person has to choose. */
  mode?: string;
};

/**
 * What `POST /decommissions` takes.
 *
 * @public
 */
export type DecommissionRequest = {
  /** `<target>/<profile>/<namespace>/<name>`. */
  resource: string;
  mode?: string;
  /** The resource's name, typed again. */
  confirm: string;
  /** That of the mode in a plan. A step or an effect that the plan did not show is refused. */
  previewDigest?: string;
  /** Says what would happen, and opens nothing. */
  dryRun?: boolean;
};

/**
 * `POST /decommissions`: takes the step that is due, if one is.
 *
 * @public
 */
export type DecommissionResponse = RequestResponse & {
  mode: string;
  steps: DecommissionStep[];
  /** What happens next, in a sentence or two. */
  next: string;
};

/** What Git and the cluster say of a resource. Each absence is a known one. */
export type DecommissionSituation = ProfileContext & {
  ref: ResourceRef;
  merged?: Manifest;
  live?: LiveResource;
  clash?: Clash;
  /** The open ones that decommission it or change its file. */
  pullRequests: (PullRequestLink & { branch: string })[];
};
