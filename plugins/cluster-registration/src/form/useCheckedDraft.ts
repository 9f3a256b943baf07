import { useEffect, useRef } from 'react';
import { untilAnswered, useBackendQuery } from '../api/useBackendQuery';
import type { CheckedDraft } from './types';
import { type Form, useDraft } from './useForm';
import { inFormWords } from './wording/inFormWords';

const TYPING_PAUSE_MS = 300;

/**
 * The browser's own draft at once, and a moment later with what only the backend
 * can know. If the backend cannot be asked, leaving the step says so.
 */
export function useCheckedDraft(form: Form): CheckedDraft | undefined {
  const draft = useDraft(form);
  const { current: plan, refresh } = useBackendQuery(
    ['request plan', form.request],
    (api, signal) => api.planRequest(form.request, signal),
    { debounceMs: TYPING_PAUSE_MS, pollMs: untilAnswered },
  );
  // The platform has changed under an open form, and the plan with it.
  const { profile } = form;
  const last = useRef(profile);
  useEffect(() => {
    if (last.current && last.current !== profile) {
      refresh();
    }
    last.current = profile;
  }, [profile, refresh]);
  // The plan of a faulty request has none, so earlier ones are kept.
  const suggestions = useRef<CheckedDraft['suggestions']>({});
  suggestions.current = { ...suggestions.current, ...plan?.suggestions };
  return (
    draft && {
      // Code that is missing here may write more into the file.
      ...(form.lacksCode && plan ? plan : draft),
      findings: (plan ?? draft).findings.map(each =>
        inFormWords(each, form.context?.profile),
      ),
      impact: plan?.impact,
      suggestions: suggestions.current,
    }
  );
}
