import type { JsonValue } from '@backstage/types';
import { useState } from 'react';
import { TextInput } from '../../components/TextInput';
import type { Field } from './fieldOf';
import { textFieldProps } from './textFieldProps';

type SelectInputProps = Field & {
  options: JsonValue[];
  nameOf?(option: JsonValue): string;
  refuses?(option: JsonValue): boolean;
};

/** Each takes a check of the whole manifest. */
const MOST_TRIED = 30;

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
  const [refused, setRefused] = useState<JsonValue[]>([]);
  const onOpen = (): void => {
    const tried = options.length <= MOST_TRIED ? options : [];
    const found = tried.filter(each => props.refuses?.(each));
    // If none would do, the cause is elsewhere, and a choice will show it.
    setRefused(found.length < options.length ? found : []);
  };
  const unset = required ? 'Choose one' : 'Not set';
  const blank =
    fallback === undefined ? unset : `Default (${nameOf(fallback)})`;
  return (
    <TextInput
      {...textFieldProps(props)}
      options={[
        { value: '', label: blank },
        ...[...all]
          .filter(([, each]) => each === value || !refused.includes(each))
          .map(([key, each]) => ({ value: key, label: nameOf(each) })),
      ]}
      SelectProps={{ displayEmpty: true, onOpen }}
      value={keyOf(value)}
      onChange={key => props.onChange(all.get(key))}
    />
  );
}
