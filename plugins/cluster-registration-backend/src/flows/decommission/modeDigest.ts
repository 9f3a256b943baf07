import type { PlannedMode } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { digestOf } from '../../digestOf';

/** Stands for a mode's effects and warnings, and for the step that the next pull request takes. */
export function modeDigest({
  id,
  effects,
  findings,
  steps,
}: PlannedMode): string {
  const next = steps.find(
    ({ state }) => state !== 'done' && state !== 'syncing',
  );
  return digestOf([id, next?.id, effects, findings]);
}
