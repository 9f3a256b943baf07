import {
  createApiFactory,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import { AuthenticationError } from '@backstage/errors';
import {
  PLUGIN_ID,
  RegistrationClient,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { clusterRegistrationApiRef } from './ClusterRegistrationApi';

const TIMEOUT_MS = 30_000;

export const clusterRegistrationApiFactory = createApiFactory({
  api: clusterRegistrationApiRef,
  deps: { discovery: discoveryApiRef, fetchApi: fetchApiRef },
  factory: ({ discovery, fetchApi }) =>
    new RegistrationClient<AbortSignal | void>(async (path, init, signal) => {
      const timeout = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetchApi.fetch(
        `${await discovery.getBaseUrl(PLUGIN_ID)}${path}`,
        {
          ...init,
          signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        },
      );
      // A 401 can come from a sign-in gateway, whose body is not Backstage's.
      if (response.status === 401) {
        throw new AuthenticationError(
          'Your session has expired. Reload the page, and sign in again.',
        );
      }
      return response;
    }),
});
