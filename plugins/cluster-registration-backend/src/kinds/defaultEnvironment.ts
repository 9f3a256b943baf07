import type { JsonObject } from '@backstage/types';
import {
  ENVIRONMENT_LABEL,
  resolveSettings,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export const DEFAULT_ENVIRONMENT = `${ENVIRONMENT_LABEL}=default`;

/** What a registration that sets nothing gets. */
export function settingsIn(
  environment: JsonObject,
): ReturnType<typeof resolveSettings> {
  return resolveSettings(
    { apiVersion: '', kind: '', metadata: { name: '' } },
    environment,
  );
}
