import type {
  ChangePlan,
  ChangeRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Portal } from '../portal/Portal';

export function askForPlan(
  portal: Portal,
  request: ChangeRequest,
  call: 'planChange' | 'followChange' = 'planChange',
): Promise<ChangePlan> {
  return portal.backend[call](request, answer => Array.isArray(answer.diffs));
}
