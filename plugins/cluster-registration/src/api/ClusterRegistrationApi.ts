import { createApiRef } from '@backstage/core-plugin-api';
import type { RegistrationClient } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** Each call may end with a signal that aborts it. */
export type ClusterRegistrationApi = RegistrationClient<AbortSignal | void>;

export const clusterRegistrationApiRef = createApiRef<ClusterRegistrationApi>({
  id: 'plugin.cluster-registration.client',
});
