import {
  type ChangePlan,
  type ChangeRequest,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Portal } from '../portal/Portal';

export function askForPlan(
  portal: Portal,
  request: ChangeRequest,
): Promise<ChangePlan> {
  return portal.backend.planChange(request, answer =>
    Array.isArray(answer.diffs),
  );
}

export async function readSchema(
  portal: Portal,
  profile: string,
): Promise<Schema> {
  const form = await portal.backend.getForm(profile, answer => answer.profile);
  return form.profile.schema;
}
