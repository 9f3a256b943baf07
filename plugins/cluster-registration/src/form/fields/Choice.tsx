import { TextInput } from '../../components/TextInput';
import type { FieldProps } from '../types';
import { useFieldValue } from '../useFieldValue';
import { useFieldStyles } from './useFieldStyles';

type ChoiceProps = {
  field: FieldProps<string>;
  /** Absent while they load. */
  options?: { value: string; label: string }[];
  help: string;
  /** Whether a question with one answer is still worth showing. */
  alwaysShown?: boolean;
};

/** A select whose value is always one of its options, and is filled in when there is only one. */
export function Choice({
  field,
  options,
  help,
  alwaysShown,
}: ChoiceProps): JSX.Element | null {
  const { formData, onChange, idSchema, schema } = field;
  const classes = useFieldStyles();
  const offered = options?.find(({ value }) => value === formData)?.value;
  const settled = options?.length === 1 ? options[0].value : offered;
  useFieldValue(field, options ? settled : formData);

  if (!options || options.length < (alwaysShown ? 1 : 2)) {
    return null;
  }
  return (
    <TextInput
      className={classes.field}
      id={idSchema.$id}
      label={schema.title}
      size="medium"
      options={options}
      required
      value={offered ?? ''}
      onChange={onChange}
      helperText={help}
    />
  );
}
