import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { findingText } from '../../form/findingText';
import type { FieldProps } from '../../form/types';
import { useFormWrite } from '../../form/useFormWrite';
import { useShownPlan } from './useDecommissionPlan';

/** Repeats what will happen in the review step, which can only list the form's values. */
export function DecommissionEffectsField({
  formContext,
  formData,
  onChange,
}: FieldProps<JsonObject>): null {
  const [plan] = useShownPlan();
  const mode = plan?.modes.find(({ id }) => id === formContext?.formData?.mode);
  const effects = [
    ...(mode?.effects ?? []).map(({ subject, text }) => `${subject}: ${text}`),
    ...(mode?.findings ?? []).map(findingText),
  ];
  const previewDigest = mode?.previewDigest;
  useFormWrite(() => {
    if (
      !isEqual(effects, formData?.effects ?? []) ||
      previewDigest !== formData?.previewDigest
    ) {
      onChange({ effects, previewDigest });
    }
  });
  return null;
}
