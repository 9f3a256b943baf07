import { useApi } from '@backstage/core-plugin-api';
import type {
  ReferencesResponse,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';

export type Candidates = {
  value?: ReferencesResponse;
  error?: Error;
  retry(): void;
};

/** What each of a profile's references can name, for a resource in this place. */
export function useCandidates({
  profile,
  target,
  namespace = '',
}: ResourceRef): Candidates {
  const api = useApi(clusterRegistrationApiRef);
  const query = String(new URLSearchParams({ profile, target, namespace }));
  return useAsyncRetry(
    () => api.get<ReferencesResponse>(`/references?${query}`),
    [api, query],
  );
}
