import isEqual from 'lodash/isEqual';
import type { FieldProps } from '../../form/types';
import { useClearedWith } from '../../form/useClearedWith';
import { useStopsStep } from '../../form/useStopsStep';
import { BulkChange } from './BulkChange';
import { type ChangeValue, selectionIn } from './ChangeValue';
import { SingleChange } from './SingleChange';

/** Asks for a change to whatever the form has selected. */
export function ChangeField(props: FieldProps<ChangeValue>): JSX.Element {
  const root = useStopsStep(props);
  const selection = selectionIn(props.formContext?.formData);
  const form = {
    value: props.formData ?? {},
    onChange: props.onChange,
    stopped: props.rawErrors.length > 0,
  };
  const [only, second] = selection?.resources ?? [];
  // Bulk edits are not based on any one cluster's file, so they stay when the selection changes.
  const subject = selection && (only && !second ? only : 'several');
  const isStale = useClearedWith(subject, {
    // The form fills in empty lists of its own.
    isBlank: Object.values(form.value).every(
      each => each === undefined || isEqual(each, []),
    ),
    clear: () => props.onChange({}),
  });
  if (isStale) {
    return <div ref={root} />;
  }
  return (
    <div ref={root}>
      {only && !second && !form.value.owner ? (
        <SingleChange key={only} resource={only} {...form} />
      ) : (
        selection && <BulkChange selection={selection} {...form} />
      )}
    </div>
  );
}
