import type { JsonValue } from '@backstage/types';
import { readYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import TextField from '@material-ui/core/TextField';
import isEqual from 'lodash/isEqual';
import { useId, useState } from 'react';

export type FreeFormInputProps = {
  title: string;
  help?: string;
  value: JsonValue | undefined;
  problem?: string;
  onChange(value: JsonValue | undefined): void;
};

/** Text that is not yet YAML stays text, so that it can be finished or reported. */
function parse(text: string): {
  value: JsonValue | undefined;
  mistake?: string;
} {
  // Under a key, because the reader takes only objects.
  const { documents, findings } = readYaml(
    `value:\n${text.replace(/^/gm, '  ')}`,
  );
  return findings.length
    ? { value: text, mistake: findings[0].message }
    : { value: documents[0].value.value ?? undefined };
}

/** For a part whose shape the schema leaves open, or that no other input can hold. */
export function FreeFormInput({
  title,
  help,
  value,
  problem,
  onChange,
}: FreeFormInputProps): JSX.Element {
  // What was typed keeps its layout for as long as it means the value.
  const [typed, setTyped] = useState('');
  const text = isEqual(parse(typed).value, value)
    ? typed
    : (JSON.stringify(value, null, 2) ?? '');
  const { mistake } = parse(text);
  const error = mistake ? `This is not YAML yet. ${mistake}` : problem;
  return (
    <TextField
      id={useId()}
      label={title}
      variant="outlined"
      size="small"
      fullWidth
      multiline
      minRows={2}
      placeholder="YAML or JSON"
      InputLabelProps={{ shrink: true }}
      inputProps={{ spellCheck: false, style: { fontFamily: 'monospace' } }}
      value={text}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(parse(target.value).value);
      }}
      error={Boolean(error)}
      helperText={error ?? help}
    />
  );
}
