import type {
  ChangePlan,
  ChangeRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { useRef } from 'react';
import useUpdateEffect from 'react-use/esm/useUpdateEffect';
import { untilAnswered, useBackendQuery } from '../../api/useBackendQuery';

type PlanState = {
  /** The latest that arrived. */
  plan?: ChangePlan;
  /** Whether it is that of the present request. */
  current: boolean;
  error?: Error;
};

const TYPING_PAUSE_MS = 300;

/**
 * What the backend says of a request, after a pause in typing.
 *
 * @param stopped - it asks again when this changes, as the step may have stopped for an outdated preview
 */
export function usePlan(request: ChangeRequest, stopped?: boolean): PlanState {
  // The form asks for confirmation itself.
  const asked = { ...request, confirm: true, previewDigest: undefined };
  const { current, error, refresh } = useBackendQuery(
    ['change plan', asked],
    (api, signal) => api.planChange(asked, signal),
    { debounceMs: TYPING_PAUSE_MS, pollMs: untilAnswered },
  );
  useUpdateEffect(refresh, [stopped]);
  // The editor is built from it, and must stay to mend a request that was refused.
  const latest = useRef<ChangePlan>();
  latest.current = current ?? latest.current;
  return { plan: latest.current, current: Boolean(current), error };
}
