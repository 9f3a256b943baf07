import {
  type Schema,
  objectOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import AddIcon from '@material-ui/icons/Add';
import { useRef, useState } from 'react';
import { TextInput } from '../../components/TextInput';
import { FieldGroup } from './FieldGroup';
import { type ContainerProps, fieldOf } from './fieldOf';
import { nestedInputs } from './nestedInputs';
import { Item } from './Item';
import { setAt } from './setAt';
import { blankOf } from './shapes';

/** A map whose values are not text: a key is added first, and then gets its inputs. */
export function EntriesInput(props: ContainerProps): JSX.Element {
  const { schema, path, inputs, Input } = props;
  const field = fieldOf(props, true);
  const { title, value, fallback, locked, onChange } = field;
  const values = schema.additionalProperties as Schema;
  const map = objectOf(value ?? fallback);
  const inside = nestedInputs(inputs, path, map, {});

  const keyInput = useRef<HTMLInputElement>();
  const [newKey, setNewKey] = useState('');
  const taken = Object.hasOwn(map, newKey);
  const add = (): void => {
    if (newKey && !taken) {
      onChange({ ...map, [newKey]: blankOf(values) });
      setNewKey('');
      keyInput.current?.focus();
    }
  };
  const remove = (key: string): void => {
    const left = setAt(map, [key], undefined);
    onChange(Object.keys(left).length || fallback ? left : undefined);
    keyInput.current?.focus();
  };

  return (
    <FieldGroup {...field}>
      {Object.entries(map).map(([key, entry = null]) => (
        <Item
          key={key}
          name={`${title}: ${key}`}
          removeLabel={`${title}: remove ${key}`}
          onRemove={locked ? undefined : () => remove(key)}
        >
          <Input
            schema={{ ...values, title: key }}
            path={[...path, key]}
            inputs={nestedInputs(
              inside,
              [...path, key],
              entry,
              blankOf(values),
            )}
          />
        </Item>
      ))}
      {!locked && (
        <Box display="flex" alignItems="flex-start" gridGap={8}>
          <TextInput
            fullWidth
            autoComplete="off"
            placeholder="Key"
            inputRef={keyInput}
            inputProps={{ 'aria-label': `${title}: new key` }}
            value={newKey}
            onChange={setNewKey}
            onKeyDown={event => {
              if (event.key === 'Enter') {
                event.preventDefault();
                add();
              }
            }}
            error={taken}
            helperText={taken && 'This key is there already.'}
          />
          <Button
            color="primary"
            startIcon={<AddIcon />}
            aria-label={`Add to ${title.toLocaleLowerCase('en-US')}`}
            disabled={!newKey || taken}
            onClick={add}
          >
            Add
          </Button>
        </Box>
      )}
    </FieldGroup>
  );
}
