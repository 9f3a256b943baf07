import { useApi } from '@backstage/core-plugin-api';
import {
  type CreateRequest,
  type Draft,
  type DraftContext,
  type FormResponse,
  draftRequest,
  withCode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useMemo } from 'react';
import { formEditorsApiRef } from '../api/formEditorsApiRef';
import { untilAnswered, useBackendQuery } from '../api/useBackendQuery';
import { type LoadedEditor, loadEditor } from './loadEditor';
import { toRequest } from './toRequest';
import type { FieldProps } from './types';

export type Form = {
  request: CreateRequest;
  /** That of the targets without their own. */
  profile?: FormResponse['profile'];
  targets: FormResponse['targets'];
  /** Absent until the backend has answered. */
  context?: DraftContext;
  Editor?: LoadedEditor['Editor'];
  /** Whether the profile has code that no editor of this app loads. */
  lacksCode: boolean;
  error?: Error;
};

/** The whole form's values, with the profile and target that they name. */
export function useForm(
  { formContext }: Pick<FieldProps<unknown>, 'formContext'>,
  pollMs = 0,
): Form {
  const request = useMemo(
    () => toRequest(formContext?.formData),
    [formContext?.formData],
  );
  const { editors } = useApi(formEditorsApiRef);
  const { data: value, error } = useBackendQuery(
    ['form', request.profile],
    async (api, signal) => {
      const form = await api.getForm(request.profile, signal);
      return { ...form, ...(await loadEditor(form.profile, editors)) };
    },
    // Of all the fields that share it, SWR tells only the first of the focus.
    { pollMs: result => untilAnswered(result) || pollMs, onFocus: true },
  );

  const context = useMemo(() => {
    const target =
      value?.targets.find(({ id }) => id === request.target) ??
      value?.targets[0];
    if (!value || !target) {
      return undefined;
    }
    return {
      profile: withCode(target.profile ?? value.profile, value.code),
      target,
      related: target.related,
    };
  }, [value, request.target]);

  const noTarget =
    value && !context
      ? new Error('No target is configured under clusterRegistration.targets.')
      : undefined;
  return {
    request,
    profile: value?.profile,
    targets: value?.targets ?? [],
    context,
    Editor: value?.Editor,
    lacksCode: Boolean(value?.profile.code && !value.code),
    error: error ?? noTarget,
  };
}

/** The file and findings for the form's values, made in the browser so that they never lag. */
export function useDraft({ request, context }: Form): Draft | undefined {
  return useMemo(
    () => context && draftRequest(request, context),
    [request, context],
  );
}
