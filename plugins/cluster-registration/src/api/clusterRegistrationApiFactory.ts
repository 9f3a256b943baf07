import {
  createApiFactory,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import { clusterRegistrationApiRef } from './ClusterRegistrationApi';
import { ClusterRegistrationClient } from './ClusterRegistrationClient';

export const clusterRegistrationApiFactory = createApiFactory({
  api: clusterRegistrationApiRef,
  deps: { discovery: discoveryApiRef, fetch: fetchApiRef },
  factory: ({ discovery, fetch }) =>
    new ClusterRegistrationClient(discovery, fetch),
});
