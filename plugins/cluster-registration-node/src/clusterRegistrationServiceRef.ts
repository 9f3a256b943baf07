import { createServiceRef } from '@backstage/backend-plugin-api';
import { createClientFactory } from './createClientFactory';
import type { ClusterRegistrationService } from './ClusterRegistrationService';

/**
 * Gives a backend plugin or module the {@link ClusterRegistrationService}.
 *
 * @public
 */
export const clusterRegistrationServiceRef =
  createServiceRef<ClusterRegistrationService>({
    id: 'cluster-registration.client',
    defaultFactory: createClientFactory,
  });
