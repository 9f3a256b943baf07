import { useEffect } from 'react';
import { createGlobalState } from 'react-use/esm/factory/createGlobalState';
import type { FieldProps } from '../../../form/types';

/** The digest of the plan that the preview shows. */
export const useShownDigest = createGlobalState<string | undefined>();

/** Carries that digest to the action, as a field can write only its own value. */
export function ShownField({
  formData,
  onChange,
}: FieldProps<string | undefined>): null {
  const [shown] = useShownDigest();
  useEffect(() => {
    if (shown !== formData) {
      onChange(shown);
    }
  });
  return null;
}
