import type { JsonValue } from '@backstage/types';
import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import MenuItem from '@material-ui/core/MenuItem';
import TextField from '@material-ui/core/TextField';
import { useId } from 'react';

export type ScalarInputProps = {
  schema: Schema;
  title: string;
  value: JsonValue | undefined;
  /** What applies while it is empty. */
  fallback: JsonValue | undefined;
  problem?: string;
  onChange(value: JsonValue | undefined): void;
};

/** Text that is not yet a number stays text, so that it can be finished or reported. */
function parse(text: string, schema: Schema): JsonValue | undefined {
  if (text === '') {
    return undefined;
  }
  const numeric =
    schema.type !== 'string' &&
    String(Number(text)) === text &&
    Number.isFinite(Number(text));
  return numeric ? Number(text) : text;
}

export function ScalarInput({
  schema,
  title,
  value,
  fallback,
  problem,
  onChange,
}: ScalarInputProps): JSX.Element {
  const shownFallback = fallback === undefined ? undefined : String(fallback);
  return (
    <TextField
      id={useId()}
      label={title}
      variant="outlined"
      size="small"
      fullWidth
      autoComplete="off"
      select={Boolean(schema.enum)}
      SelectProps={{ displayEmpty: true }}
      InputLabelProps={{ shrink: true }}
      placeholder={shownFallback}
      value={value === undefined ? '' : String(value)}
      onChange={event => onChange(parse(event.target.value, schema))}
      error={Boolean(problem)}
      helperText={problem ?? schema.description}
    >
      {schema.enum && [
        <MenuItem key="" value="">
          {shownFallback ? `Default (${shownFallback})` : 'Not set'}
        </MenuItem>,
        ...schema.enum.map(String).map(option => (
          <MenuItem key={option} value={option}>
            {option}
          </MenuItem>
        )),
      ]}
    </TextField>
  );
}
