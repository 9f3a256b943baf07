import { useApi } from '@backstage/core-plugin-api';
import type {
  ChangePlan,
  ChangeRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { useEffect, useState } from 'react';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';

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
  const api = useApi(clusterRegistrationApiRef);
  // The form asks for confirmation itself.
  const asked = JSON.stringify({
    ...request,
    confirm: true,
    previewDigest: undefined,
  });
  const [answer, setAnswer] = useState<
    { asked?: string } & Omit<PlanState, 'current'>
  >({});
  useEffect(() => {
    const abort = new AbortController();
    const timer = setTimeout(() => {
      api
        .post<ChangePlan>('/changes/plans', JSON.parse(asked), abort.signal)
        .then(
          plan => abort.signal.aborted || setAnswer({ asked, plan }),
          error =>
            abort.signal.aborted ||
            setAnswer(last => ({ ...last, asked, error })),
        );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [api, asked, stopped]);

  const answered = answer.asked === asked;
  return {
    plan: answer.plan,
    current: answered && !answer.error,
    error: answered ? answer.error : undefined,
  };
}
