import type { JsonValue } from '@backstage/types';
import { TextInput } from '../../components/TextInput';
import type { Field } from './fieldOf';
import { textFieldProps } from './textFieldProps';

type SelectInputProps = Field & {
  options: JsonValue[];
  nameOf?(option: JsonValue): string;
};

const keyOf = (option: JsonValue | undefined): string =>
  JSON.stringify(option) ?? '';

const plainName = (option: JsonValue): string =>
  option && typeof option === 'string' ? option : keyOf(option);

export function SelectInput(props: SelectInputProps): JSX.Element {
  const { options, nameOf = plainName, value, fallback, required } = props;
  // A value that is not among them is shown all the same, with its error.
  const all = new Map(
    [...options, ...(value === undefined ? [] : [value])].map(option => [
      keyOf(option),
      option,
    ]),
  );
  const unset = required ? 'Choose one' : 'Not set';
  const blank =
    fallback === undefined ? unset : `Default (${nameOf(fallback)})`;
  return (
    <TextInput
      {...textFieldProps(props)}
      options={[
        { value: '', label: blank },
        ...[...all].map(([key, each]) => ({ value: key, label: nameOf(each) })),
      ]}
      SelectProps={{ displayEmpty: true }}
      value={keyOf(value)}
      onChange={key => props.onChange(all.get(key))}
    />
  );
}
