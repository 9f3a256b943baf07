import {
  coreServices,
  createServiceFactory,
  createServiceRef,
} from '@backstage/backend-plugin-api';
import { ClusterRegistrationClient } from './ClusterRegistrationClient';
import type { ClusterRegistrationService } from './ClusterRegistrationService';

/**
 * Gives a backend plugin or module the {@link ClusterRegistrationService}.
 *
 * @public
 */
export const clusterRegistrationServiceRef =
  createServiceRef<ClusterRegistrationService>({
    id: 'cluster-registration.client',
    defaultFactory: async service =>
      createServiceFactory({
        service,
        deps: { auth: coreServices.auth, discovery: coreServices.discovery },
        factory: ({ auth, discovery }) =>
          new ClusterRegistrationClient(auth, discovery),
      }),
  });
