import MenuItem from '@material-ui/core/MenuItem';
import TextField, {
  type OutlinedTextFieldProps,
} from '@material-ui/core/TextField';
import { useId } from 'react';

export type TextInputProps = Omit<
  OutlinedTextFieldProps,
  'variant' | 'onChange' | 'select' | 'children'
> & {
  /** Makes it a select. */
  options?: { value: string; label: string; disabled?: boolean }[];
  onChange(text: string): void;
};

/** A small outlined field, with the id that ties its label and help to it. */
export function TextInput({
  options,
  onChange,
  ...props
}: TextInputProps): JSX.Element {
  return (
    <TextField
      id={useId()}
      variant="outlined"
      size="small"
      select={Boolean(options)}
      onChange={event => onChange(event.target.value)}
      {...props}
    >
      {options?.map(({ label, ...item }) => (
        <MenuItem key={item.value} {...item}>
          {label}
        </MenuItem>
      ))}
    </TextField>
  );
}
