import { useEffect } from 'react';
import type { FieldProps } from '../types';

/** In a template for one profile, keeps a link from showing another profile's form. */
export function ProfileField({
  formData,
  onChange,
  schema,
}: FieldProps<string>): null {
  useEffect(() => {
    if (typeof schema.default === 'string' && formData !== schema.default) {
      onChange(schema.default);
    }
  });
  return null;
}
