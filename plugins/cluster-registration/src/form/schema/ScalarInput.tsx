import type { JsonValue } from '@backstage/types';
import type {
  Schema,
  Suggestion,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useId, useState } from 'react';
import { TextInput } from '../../components/TextInput';
import type { Field } from './fieldOf';
import { textFieldProps } from './textFieldProps';

type ScalarInputProps = Field & { suggestions?: Suggestion[] };

const INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
const NUMBER = /^-?\d{1,15}(?:\.\d+)?$/;

/** Text that is not yet a number stays text, so that it can be finished or reported. */
function parse(text: string, schema: Schema): JsonValue | undefined {
  if (text === '' || text === '""') {
    return text ? '' : undefined;
  }
  if (schema['x-kubernetes-int-or-string']) {
    return INTEGER.test(text) ? Number(text) : text.replace(/^"(.*)"$/, '$1');
  }
  return schema.type !== 'string' && NUMBER.test(text) ? Number(text) : text;
}

function format(value: JsonValue | undefined, schema: Schema): string {
  const text = String(value ?? '');
  const looksLikeNumber = typeof value === 'string' && INTEGER.test(text);
  return looksLikeNumber && schema['x-kubernetes-int-or-string']
    ? `"${text}"`
    : text;
}

function placeholderOf({ value, fallback, schema }: Field): string | undefined {
  if (fallback === undefined) {
    return schema['x-kubernetes-int-or-string']
      ? 'A number or text'
      : undefined;
  }
  return value === undefined ? format(fallback, schema) : JSON.stringify(value);
}

/** A number or text. It grows into a text area when lines are pasted, or on Shift+Enter. */
export function ScalarInput(props: ScalarInputProps): JSX.Element {
  const { schema, value, required, suggestions = [], onChange } = props;
  const id = useId();
  // What was typed keeps its spelling for as long as it means the value.
  const [typed, setTyped] = useState('');
  const text = parse(typed, schema) === value ? typed : format(value, schema);
  const type = (next: string): void => {
    setTyped(next);
    onChange(parse(next, schema));
  };

  const [startsTall] = useState(text.includes('\n'));
  const [caret, setCaret] = useState<number>();
  const grown = caret !== undefined;
  const multiline = grown || startsTall || schema.format === 'multiline';
  const mayGrow = !multiline && schema.type === 'string';
  const grow = (target: EventTarget, inserted: string): void => {
    const { selectionStart, selectionEnd } = target as HTMLInputElement;
    const head = text.slice(0, selectionStart ?? undefined) + inserted;
    setCaret(head.length);
    type(head + text.slice(selectionEnd ?? text.length));
  };

  return (
    <>
      <TextInput
        {...textFieldProps(props)}
        multiline={multiline}
        minRows={multiline ? 3 : undefined}
        // The text area takes the place of the input that had the focus.
        // eslint-disable-next-line jsx-a11y/no-autofocus
        autoFocus={grown}
        onFocus={({ target }) =>
          grown && text === typed && target.selectionStart === 0
            ? target.setSelectionRange(caret, caret)
            : undefined
        }
        placeholder={placeholderOf(props)}
        inputProps={{
          'aria-required': required || undefined,
          list: suggestions.length ? `${id}-suggestions` : undefined,
          style: multiline ? { fontFamily: 'monospace' } : undefined,
        }}
        value={text}
        onChange={type}
        onBlur={() => {
          // A space that came with a paste cannot be seen. One alone is meant.
          if (
            !multiline &&
            text === typed &&
            text.trim() &&
            text.trim() !== text
          ) {
            type(text.trim());
          }
        }}
        onPaste={event => {
          const pasted = event.clipboardData.getData('text');
          if (mayGrow && pasted.trim().includes('\n')) {
            event.preventDefault();
            grow(event.target, pasted.replace(/\r\n/g, '\n'));
          }
        }}
        onKeyDown={event => {
          if (mayGrow && event.key === 'Enter' && event.shiftKey) {
            event.preventDefault();
            grow(event.target, '\n');
          }
        }}
      />
      {suggestions.length > 0 && (
        <datalist id={`${id}-suggestions`}>
          {suggestions.map(each => (
            <option key={each.value} value={each.value} label={each.note} />
          ))}
        </datalist>
      )}
    </>
  );
}
