import { createGlobalState } from 'react-use/esm/factory/createGlobalState';
import type { FieldProps } from '../../../form/types';
import { useFieldValue } from '../../../form/useFieldValue';

/** The digest of the plan that the preview shows. */
export const useShownDigest = createGlobalState<string | undefined>();

/** Carries that digest to the action, as a field can write only its own value. */
export function ImportShownField(props: FieldProps<string | undefined>): null {
  const [shown] = useShownDigest();
  useFieldValue(props, shown);
  return null;
}
