import {
  type ChangePlan,
  type ChangeRequest,
  type FormResponse,
  PLUGIN_ID,
  type Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Portal } from '../portal/Portal';

export function askForPlan(
  portal: Portal,
  request: ChangeRequest,
): Promise<ChangePlan> {
  return portal.call<ChangePlan>(
    `/${PLUGIN_ID}/changes/plans`,
    answer => Array.isArray(answer.diffs),
    request,
  );
}

export async function readSchema(
  portal: Portal,
  profile: string,
): Promise<Schema> {
  const form = await portal.call<FormResponse>(
    `/${PLUGIN_ID}/form?${new URLSearchParams({ profile })}`,
    answer => answer.profile,
  );
  return form.profile.schema;
}
