import { useApi } from '@backstage/core-plugin-api';
import type { DecommissionPlan } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useEffect } from 'react';
import { createGlobalState } from 'react-use/esm/factory/createGlobalState';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import useInterval from 'react-use/esm/useInterval';
import {
  type ClusterRegistrationApi,
  clusterRegistrationApiRef,
} from '../../api/ClusterRegistrationApi';
import { usePageVisible } from '../../components/usePageVisible';

const POLL_MS = 4_000;

export function readDecommissionPlan(
  api: ClusterRegistrationApi,
  resource: string,
): Promise<DecommissionPlan> {
  return api.get(
    `/decommissions/${resource.split('/').map(encodeURIComponent).join('/')}`,
  );
}

/** The plan on show, for the form's other fields, so that none of them works from an older one. */
export const useShownPlan = createGlobalState<DecommissionPlan | undefined>();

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
  const [, setShown] = useShownPlan();
  useEffect(() => {
    setShown(value);
    return () => setShown(undefined);
  }, [value, setShown]);
  return { plan: value, error };
}
