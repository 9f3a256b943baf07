import type { JsonObject } from '@backstage/types';
import { useApi } from '@backstage/core-plugin-api';
import isEqual from 'lodash/isEqual';
import { useEffect } from 'react';
import useAsync from 'react-use/esm/useAsync';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { findingText } from '../form/findingText';
import type { FieldProps } from '../form/types';
import { resourceIn } from './resourceIn';
import { readDecommissionPlan } from './useDecommissionPlan';

/** Repeats what will happen in the review step, which can only list the form's values. */
export function EffectsField({
  formContext,
  formData,
  onChange,
}: FieldProps<JsonObject>): null {
  const api = useApi(clusterRegistrationApiRef);
  const resource = resourceIn(formContext?.formData);
  const { value: plan, loading } = useAsync(
    async () => (resource ? readDecommissionPlan(api, resource) : undefined),
    [api, resource],
  );
  const mode = plan?.modes.find(({ id }) => id === formContext?.formData?.mode);
  const summary: JsonObject =
    mode && !loading
      ? {
          effects: [
            ...mode.effects.map(({ subject, text }) => `${subject}: ${text}`),
            ...mode.findings.map(findingText),
          ],
        }
      : {};
  useEffect(() => {
    if (!isEqual(summary, formData ?? {})) {
      onChange(summary);
    }
  });
  return null;
}
