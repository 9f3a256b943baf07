import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { LiveResource, Manifest } from '../../manifest/types';
import type { Clash } from '../../profile/hooks/Claim';
import type { DecommissionMode } from '../../profile/hooks/Decommissioning';
import type { ProfileContext } from '../../profile/hooks/ProfileContext';
import type {
  Foreseen,
  ResourceVersions,
} from '../../status/argoCd/impact/foresee';
import type { Evidence } from '../../status/Evidence';
import type { PullRequestLink } from '../../status/pullRequests';

/**
 * One pull request on the way out of service, and how far it has come.
 *
 * @public
 */
export type DecommissionStep = {
  id: string;
  title: string;
  /** `syncing` is merged, and has yet to take effect. One step at most is neither `done` nor `later`. */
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

/** What Git and the cluster say of a resource. Each absence is a known one. */
export type DecommissionState = ProfileContext &
  Pick<Evidence, 'argoCd' | 'argoCdUnread'> & {
    ref: ResourceRef;
    merged?: Manifest;
    live?: LiveResource;
    clash?: Clash;
    /** What Argo CD will do between two versions, for a kind that registers a cluster there. */
    foresee?(versions: ResourceVersions): Foreseen | undefined;
    /** The open ones that decommission it or change its file. */
    pullRequests: (PullRequestLink & { branch: string })[];
  };
