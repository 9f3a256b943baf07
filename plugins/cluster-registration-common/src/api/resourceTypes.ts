import type { ArgoCdHealth } from '../engine/status/argoCd/types';
import type { ResourceRef } from '../engine/fleet/ResourceRef';
import type {
  Condition,
  LiveResource,
  ResourceType,
} from '../engine/manifest/types';
import type { Description } from '../engine/profile/hooks/Description';
import type { StatusRules } from '../engine/profile/hooks/StatusRules';
import type { Evidence } from '../engine/status/Evidence';
import type { Origin } from '../engine/status/timeline';
import type { Summary } from '../engine/status/types';
import type { FleetItem } from './types';

/** One way into a resource, filled in from its target's template. */
export type AccessEntry = {
  title: string;
  /** An `address` is text to copy, a `command` is for a POSIX shell, and a `link` is an http or https URL. */
  type: 'address' | 'command' | 'link';
  value: string;
};

/** `GET /resources/:target/:profile/:namespace/:name`: also for one that exists nowhere. */
export type ResourceResponse = {
  ref: ResourceRef;
  noun: string;
  /** Where to find it through the Kubernetes proxy. */
  kubernetes: { cluster: string; type: ResourceType };
  statusRules: StatusRules;
  /** For `summarize`, together with the live resource. */
  evidence: Evidence;
  /** For `timeline`. Absent until Git has told. */
  origin?: Origin;
  /** Where Argo CD shows it, if the target says. */
  argoCdUrl?: string;
  /** In the target's order, less those whose values are not known yet. Absent if there is none. */
  access?: AccessEntry[];
  /** What the caller may ask for. */
  may: { change: boolean; decommission: boolean };
  help?: string;
  /** The sources that could not be read lately, so that what follows may be old. */
  unreachable: ('git' | 'kubernetes')[];
  /** While the cluster is unreachable: when its content was last known to be current. */
  staleSince?: string;
  /** While the cluster is unreachable: when that was noticed. The summary is as of then. */
  failingSince?: string;
  item?: FleetItem;
  details?: Description;
  /** The backend's copy of it, for a card that has no watch. */
  live?: LiveResource;
  summary?: Summary;
  /** Absent where Argo CD is not read. */
  argoCd?: ArgoCdHealth;
  /** Names this answer, for `after`. */
  version?: string;
};

/** A read that told nothing about what is there. */
export type Unread =
  { outcome: 'forbidden' } | { outcome: 'unreachable'; reason: string };

export type ChainEvent = {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  count: number;
  /** When it last happened. */
  at?: string;
};

/** A resource, with those that were made for it. */
export type ChainLink = {
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string;
} & (
  | {
      outcome: 'found';
      createdAt?: string;
      deletedAt?: string;
      conditions: Condition[];
      /** The newest first. */
      events: { outcome: 'found'; items: ChainEvent[] } | Unread;
      children: ChainLink[];
    }
  | { outcome: 'absent' }
  /** Not shown on purpose: a Secret, say. */
  | { outcome: 'withheld'; reason: string }
  | Unread
);

/** `GET /resources/:target/:profile/:namespace/:name/chain`. */
export type ChainResponse = {
  root: ChainLink;
  /** The root as the API server has it, less its bookkeeping. */
  yaml?: string;
};

/**
 * `POST /resources/:target/:profile/:namespace/:name/token`: a Kubernetes token
 * that reads the served kinds in that namespace, or the reason why there is none.
 */
export type ViewerTokenResponse =
  { token: string; expiresInSeconds: number } | { reason: string };
