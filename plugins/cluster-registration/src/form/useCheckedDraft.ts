import { useApi } from '@backstage/core-plugin-api';
import type {
  Draft,
  PlanResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { type Form, useDraft } from './useForm';

export type CheckedDraft = Draft & Pick<PlanResponse, 'suggestions'>;

const TYPING_PAUSE_MS = 300;

/**
 * The browser's own draft at once, and a moment later with what only the backend
 * can know. If the backend cannot be asked, leaving the step says so.
 */
export function useCheckedDraft(form: Form): CheckedDraft | undefined {
  const api = useApi(clusterRegistrationApiRef);
  const draft = useDraft(form);
  const asked = JSON.stringify(form.request);
  const [answer, setAnswer] = useState<{
    asked: string;
    sentAt: number;
    plan: PlanResponse;
  }>();
  useDebounce(
    () => {
      const sentAt = performance.now();
      api.planRequest(form.request).then(
        // Answers can overtake each other, and one to a faulty request has no suggestions.
        plan =>
          setAnswer(last =>
            last && last.sentAt > sentAt
              ? last
              : {
                  asked,
                  sentAt,
                  plan: {
                    ...plan,
                    suggestions: {
                      ...last?.plan.suggestions,
                      ...plan.suggestions,
                    },
                  },
                },
          ),
        () => undefined,
      );
    },
    TYPING_PAUSE_MS,
    [asked],
  );

  return (
    draft && {
      ...draft,
      findings: answer?.asked === asked ? answer.plan.findings : draft.findings,
      suggestions: answer?.plan.suggestions ?? {},
    }
  );
}
