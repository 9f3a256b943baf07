import type { JsonValue } from '@backstage/types';
import {
  isJsonObject,
  readYaml,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEqual from 'lodash/isEqual';
import { useEffect, useRef, useState } from 'react';
import { TextInput } from '../../components/TextInput';
import { findingText } from '../findingText';
import type { Field } from './fieldOf';
import { textFieldProps } from './textFieldProps';

type ParsedYaml = { value?: JsonValue; error?: string };

function parse(text: string, type?: string): ParsedYaml {
  // Under a key, because the reader takes only objects.
  const { documents, findings } = readYaml(
    `value:\n${text.replace(/^/gm, '  ')}`,
  );
  if (findings.length > 0) {
    return { error: `This is not YAML yet. ${findings[0].message}` };
  }
  const [misreading] = documents[0].misreadings;
  const value = documents[0].value.value ?? undefined;
  if (value !== undefined && type === 'object' && !isJsonObject(value)) {
    return { error: 'Give fields here, each as "name: value".' };
  }
  return { value, error: misreading && findingText(misreading) };
}

function write(value: JsonValue | undefined): string {
  return value === undefined
    ? ''
    : writeYaml({ value })
        .replace(/^value:(?: |\n)/, '')
        .replace(typeof value === 'object' ? /^ {2}/gm : /^$/, '')
        .trimEnd();
}

/** For a part whose shape the schema leaves open. */
export function FreeFormInput(props: Field): JSX.Element {
  const { schema, value, fallback, problem, onChange } = props;
  // What was typed keeps its layout while it is being written, or means the value.
  const [typed, setTyped] = useState<ParsedYaml & { text: string }>();
  const [focused, setFocused] = useState(false);
  const current =
    typed && (focused || typed.error || isEqual(typed.value, value))
      ? typed
      : undefined;

  // Text with an error has no value to check, so the browser must stop the step.
  const input = useRef<HTMLTextAreaElement>();
  useEffect(() => input.current?.setCustomValidity(current?.error ?? ''));

  return (
    <TextInput
      {...textFieldProps({ ...props, problem: current?.error ?? problem })}
      inputRef={input}
      multiline
      minRows={3}
      placeholder={write(fallback) || 'YAML or JSON'}
      inputProps={{ spellCheck: false, style: { fontFamily: 'monospace' } }}
      value={current?.text ?? write(value)}
      onFocus={() => {
        setTyped(current);
        setFocused(true);
      }}
      onBlur={() => setFocused(false)}
      onChange={text => {
        const parsed = parse(text, schema.type);
        setTyped({ ...parsed, text });
        if (!parsed.error) {
          onChange(parsed.value);
        }
      }}
    />
  );
}
