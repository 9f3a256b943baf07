import type { DecommissionPlan } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useEffect } from 'react';
import { createGlobalState } from 'react-use/esm/factory/createGlobalState';
import { useBackendQuery } from '../../api/useBackendQuery';

const POLL_MS = 4_000;

/** The plan on show, for the form's other fields, so that none of them works from an older one. */
export const useShownPlan = createGlobalState<DecommissionPlan | undefined>();

/** Follows the steps, so that the next one is offered as soon as the last has reached the cluster. */
export function useDecommissionPlan(resource: string): {
  plan?: DecommissionPlan;
  error?: Error;
} {
  const { current: plan, error } = useBackendQuery(
    ['decommission plan', resource],
    (api, signal) => api.planDecommission(resource, signal),
    { pollMs: POLL_MS },
  );
  const [, setShown] = useShownPlan();
  useEffect(() => {
    setShown(plan);
    return () => setShown(undefined);
  }, [plan, setShown]);
  return { plan, error };
}
