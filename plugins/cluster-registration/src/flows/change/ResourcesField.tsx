import Alert from '@material-ui/lab/Alert';
import { ResourcePicker } from '../../form/ResourcePicker';
import type { FieldProps } from '../../form/types';
import { selectionIn } from './ChangeValue';

/** Picks the resources to change, unless a link has brought a filter. */
export function ResourcesField(props: FieldProps<string[]>): JSX.Element {
  const filter = selectionIn(props.formContext?.formData)?.filter;
  if (!filter) {
    return (
      <ResourcePicker
        id={props.idSchema.$id}
        label={props.schema.title}
        help="Choose one, or several to change alike."
        verb="change"
        chosen={props.formData ?? []}
        onChange={next => props.onChange(next.length ? next : undefined)}
      />
    );
  }
  const terms = Object.entries(filter).map(
    ([field, values]) => `${field}: ${[values].flat().join(', ')}`,
  );
  return (
    <Alert severity="info">
      {terms.length
        ? `Everything that matches ${terms.join('; ')}`
        : 'Everything that you may see'}
    </Alert>
  );
}
