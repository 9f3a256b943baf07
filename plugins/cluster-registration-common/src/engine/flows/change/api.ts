import type { JsonObject } from '@backstage/types';
import type { RequestResponse } from '../../../api/types';
import type { TargetView } from '../../access/TargetView';
import type { Finding } from '../../findings/Finding';
import type { FleetFilter } from '../../fleet/FleetFilter';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { FieldChange } from '../../manifest/fields';
import type { LiveResource } from '../../manifest/types';
import type { Consequence } from '../../profile/hooks/Consequence';
import type { PullRequestLink } from '../../status/pullRequests';
import type { ChangeSubject } from './types';

/**
 * The input of the `clusterRegistration:change` action.
 *
 * @public
 */
export type ChangeRequest = {
  /** Each as `<target>/<profile>/<namespace>/<name>`. Give these or a filter. */
  resources?: string[];
  filter?: FleetFilter;
  /** Names, or whole references, to leave out of the selection. */
  except?: string[];
  /** A JSON merge patch over each manifest. An object in place of a keyed list patches its items, by key. */
  patch?: JsonObject;
  /** The owner to hand them to. */
  owner?: string;
  /** By resource, then by path: the values that the requester saw. No other value is replaced. */
  seen?: Record<string, JsonObject>;
  /** That of the plan which the requester saw. Nothing is changed that it did not show. */
  previewDigest?: string;
  /** Accepts the destructive consequences. */
  confirm?: boolean;
  /** Goes ahead without the resources that are refused. */
  skipRefused?: boolean;
  /** Changes no more than so many, and only once the earlier ones are ready. */
  waveSize?: number;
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
  findings: Finding[];
  /** The one that proposes it. */
  pullRequest?: PullRequestLink;
  /** How far one that is already so in Git has come in the cluster. */
  rollout?: { state: 'waiting' | 'ready' | 'blocked'; text: string };
};

/**
 * `POST /changes/plans`: what a change would do.
 *
 * @public
 */
export type ChangePlan = {
  /** Every selected resource. */
  items: PlannedChange[];
  /** About the request as a whole. It is refused if one is an error. */
  findings: Finding[];
  /** A unified diff of each file that would be committed. */
  diffs: { target: string; path: string; diff: string }[];
  /** Stands for what this plan changes. Send it with the request. */
  previewDigest: string;
};

/** A task passes on only a refusal's text, by which the CLI knows this one. */
export const PREVIEW_OUTDATED: Finding = {
  severity: 'error',
  code: 'preview-outdated',
  path: '',
  message: 'What this would do has changed since the preview.',
  hint: 'Look at a new preview, and go on from there.',
};

/**
 * `POST /changes`: what a change did.
 *
 * @public
 */
export type ChangeResponse = Pick<RequestResponse, 'result' | 'pullRequests'> &
  Pick<ChangePlan, 'items' | 'findings'>;

/**
 * `GET /changes/:target/:profile/:namespace/:name`: all that a form
 * needs, beside the profile, to draft changes by itself.
 */
export type ChangeSubjectResponse = {
  subject: ChangeSubject;
  file: { path: string; url: string };
  target: TargetView;
  related?: LiveResource[];
};
