import type { FieldProps } from '../types';
import { useStopsStep } from '../useStopsStep';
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
