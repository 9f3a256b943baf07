import type { FieldProps } from '../types';
import { useFieldValue } from '../useFieldValue';

/** In a template for one profile, keeps a link from showing another profile's form. */
export function ProfileField(props: FieldProps<string>): null {
  const fixed = props.schema.default;
  useFieldValue(props, typeof fixed === 'string' ? fixed : props.formData);
  return null;
}
