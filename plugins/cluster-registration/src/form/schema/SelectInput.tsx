import type { JsonValue } from '@backstage/types';
import MenuItem from '@material-ui/core/MenuItem';
import TextField from '@material-ui/core/TextField';
import { useId } from 'react';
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
  return (
    <TextField
      {...textFieldProps(props)}
      id={useId()}
      select
      SelectProps={{ displayEmpty: true }}
      value={keyOf(value)}
      onChange={event => props.onChange(all.get(event.target.value))}
    >
      <MenuItem value="">
        {fallback === undefined ? unset : `Default (${nameOf(fallback)})`}
      </MenuItem>
      {[...all].map(([key, option]) => (
        <MenuItem key={key} value={key}>
          {nameOf(option)}
        </MenuItem>
      ))}
    </TextField>
  );
}
