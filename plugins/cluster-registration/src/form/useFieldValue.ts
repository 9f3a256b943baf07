import isEqual from 'lodash/isEqual';
import { useEffect } from 'react';

/** Makes a field hold a value that is computed, not typed. */
export function useFieldValue<Value>(
  { formData, onChange }: { formData?: Value; onChange(value: Value): void },
  value: Value,
): void {
  // When two fields write in one render, the form keeps only one of the values.
  // So this writes again after every render, and never writes what is there already.
  useEffect(() => {
    if (!isEqual(value, formData)) {
      onChange(value);
    }
  });
}
