import type { DecommissionStep } from '../engine/flows/decommission/types';
import type { RequestResponse } from './types';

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
