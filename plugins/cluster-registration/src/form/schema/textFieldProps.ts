import type { TextInputProps } from '../../components/TextInput';
import type { Field } from './fieldOf';

/** The look and the notes that all text fields and selects share. */
export function textFieldProps({
  title,
  help,
  problem,
  locked,
  required,
}: Omit<Field, 'onChange'>): Partial<TextInputProps> {
  return {
    label: title,
    fullWidth: true,
    autoComplete: 'off',
    disabled: Boolean(locked),
    // On the label alone, or the browser would refuse an absent parent's empty fields.
    InputLabelProps: { shrink: true, required },
    // A disabled field's grey is too faint for the reason.
    FormHelperTextProps: { disabled: false },
    error: Boolean(problem),
    helperText: problem ?? locked ?? help,
  };
}
