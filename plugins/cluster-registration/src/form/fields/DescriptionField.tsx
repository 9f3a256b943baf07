import TextField from '@material-ui/core/TextField';
import type { FieldProps } from '../types';
import { useFieldStyles } from './useFieldStyles';

export function DescriptionField({
  formData = '',
  onChange,
  idSchema,
  schema,
}: FieldProps<string>): JSX.Element {
  return (
    <TextField
      className={useFieldStyles().field}
      id={idSchema.$id}
      label={schema.title}
      variant="outlined"
      value={formData}
      onChange={event => onChange(event.target.value || undefined)}
      helperText="Optional. What it is for, in a sentence. Reviewers and the catalog show it."
    />
  );
}
