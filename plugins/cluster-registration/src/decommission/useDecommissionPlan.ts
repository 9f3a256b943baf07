import { useApi } from '@backstage/core-plugin-api';
import type { DecommissionPlan } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import useInterval from 'react-use/esm/useInterval';
import {
  type ClusterRegistrationApi,
  clusterRegistrationApiRef,
} from '../api/ClusterRegistrationApi';
import { usePageVisible } from '../components/usePageVisible';

const POLL_MS = 4_000;

export function readDecommissionPlan(
  api: ClusterRegistrationApi,
  resource: string,
): Promise<DecommissionPlan> {
  return api.get(
    `/decommissions/${resource.split('/').map(encodeURIComponent).join('/')}`,
  );
}

/** Follows the steps, so that the next one is offered as soon as the last has reached the cluster. */
export function useDecommissionPlan(resource: string): {
  plan?: DecommissionPlan;
  error?: Error;
} {
  const api = useApi(clusterRegistrationApiRef);
  const { value, error, loading, retry } = useAsyncRetry(
    () => readDecommissionPlan(api, resource),
    [api, resource],
  );
  const visible = usePageVisible();
  useInterval(retry, visible && !loading ? POLL_MS : null);
  return { plan: value, error };
}
