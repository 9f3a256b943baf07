import { type RefObject, useEffect, useRef } from 'react';
import type { FieldProps } from './types';
import { useFieldValue } from './useFieldValue';

/** For a field whose validator stops the step. Put the returned ref on its root element. */
export function useStopsStep({
  formData,
  onChange,
  rawErrors,
}: Pick<FieldProps<unknown>, 'rawErrors'> & {
  formData?: object;
  onChange(value: object): void;
}): RefObject<HTMLDivElement> {
  // The scaffolder validates only the fields that have a value.
  useFieldValue({ formData, onChange }, formData ?? {});

  // The scaffolder lists the errors at the top of the form, a long way from the button.
  const root = useRef<HTMLDivElement>(null);
  const stopped = rawErrors.length > 0;
  useEffect(() => {
    if (stopped) {
      root.current?.closest('form')?.scrollIntoView({ behavior: 'smooth' });
    }
  }, [stopped]);
  return root;
}
