import isEqual from 'lodash/isEqual';
import { useFormWrite } from './useFormWrite';

/** Makes a field hold a value that is computed, not typed. */
export function useFieldValue<Value>(
  { formData, onChange }: { formData?: Value; onChange(value: Value): void },
  value: Value,
): void {
  useFormWrite(() => {
    if (!isEqual(value, formData)) {
      onChange(value);
    }
  });
}
