import type { Finding } from '../engine/findings/Finding';
import type {
  ChangeSubject,
  PlannedChange,
} from '../engine/flows/change/types';
import type { TargetView } from '../engine/access/TargetView';
import type { LiveResource } from '../engine/manifest/types';
import type { RequestResponse } from './types';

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
