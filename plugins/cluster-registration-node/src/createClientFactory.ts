import {
  type ServiceFactory,
  type ServiceRef,
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { ClusterRegistrationClient } from './ClusterRegistrationClient';

/** One client stands behind both services. */
export async function createClientFactory(
  service: ServiceRef<Partial<ClusterRegistrationClient>, 'plugin'>,
): Promise<ServiceFactory> {
  return createServiceFactory({
    service,
    deps: { auth: coreServices.auth, discovery: coreServices.discovery },
    factory: ({ auth, discovery }) =>
      new ClusterRegistrationClient(auth, discovery),
  });
}
