import type {
  ChangePlan,
  ChangeRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Portal } from '../portal/Portal';

export function askForPlan(
  portal: Portal,
  request: ChangeRequest,
): Promise<ChangePlan> {
  return portal.backend.planChange(request, answer =>
    Array.isArray(answer.diffs),
  );
}
