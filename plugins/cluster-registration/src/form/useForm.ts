import {
  type CreateRequest,
  type Draft,
  type DraftContext,
  type FormResponse,
  draftRequest,
  withCode,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useMemo } from 'react';
import { useBackendQuery } from '../api/useBackendQuery';
import { toRequest } from './toRequest';
import type { FieldProps } from './types';

export type Form = {
  request: CreateRequest;
  targets: FormResponse['targets'];
  /** Absent while loading, and after an error. */
  context?: DraftContext;
  error?: Error;
};

/** The whole form's values, with the profile and target that they name. */
export function useForm({
  formContext,
}: Pick<FieldProps<unknown>, 'formContext'>): Form {
  const request = useMemo(
    () => toRequest(formContext?.formData),
    [formContext?.formData],
  );
  const { data: value, error } = useBackendQuery(
    ['form', request.profile],
    (api, signal) => api.getForm(request.profile, signal),
  );

  const context = useMemo(() => {
    const target =
      value?.targets.find(({ id }) => id === request.target) ??
      value?.targets[0];
    if (!value || !target) {
      return undefined;
    }
    return {
      profile: withCode(target.profile ?? value.profile),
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
    targets: value?.targets ?? [],
    context,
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
