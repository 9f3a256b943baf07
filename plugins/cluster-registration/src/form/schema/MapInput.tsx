import type { JsonObject } from '@backstage/types';
import { objectOf } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import IconButton from '@material-ui/core/IconButton';
import AddIcon from '@material-ui/icons/Add';
import CloseIcon from '@material-ui/icons/Close';
import isEqual from 'lodash/isEqual';
import omitBy from 'lodash/omitBy';
import pickBy from 'lodash/pickBy';
import { useState } from 'react';
import { TextInput } from '../../components/TextInput';
import { FieldGroup } from './FieldGroup';
import type { Field } from './fieldOf';

type Row = [key: string, value: string];

const toRows = (map: JsonObject): Row[] =>
  Object.entries(map).map(([key, value]) => [key, String(value)]);
const toMap = (rows: Row[]): JsonObject =>
  Object.fromEntries(rows.filter(([key, value]) => key || value));

type MapInputProps = Field & {
  /** The keys that are neither shown nor changed, each with what to do instead. */
  reserved?: Map<string, string>;
};

/** A map whose values are text. */
export function MapInput({ reserved, ...field }: MapInputProps): JSX.Element {
  const { title, onChange } = field;
  const isFree = (_: unknown, key: string): boolean => !reserved?.has(key);
  const all = objectOf(field.value ?? field.fallback);
  const value = pickBy(all, isFree);
  const disabled = Boolean(field.locked);
  // Rows hold what a map cannot: a blank line, their order, a key typed twice.
  const [typed, setTyped] = useState<Row[]>([]);
  const rows = isEqual(pickBy(toMap(typed), isFree), value)
    ? typed
    : toRows(value);
  const update = (next: Row[]): void => {
    const map = { ...omitBy(all, isFree), ...pickBy(toMap(next), isFree) };
    setTyped(next);
    onChange(Object.keys(map).length ? map : undefined);
  };

  return (
    <FieldGroup {...field}>
      {rows.map(([key, text], index) => {
        const replace = (row: Row): void =>
          update(rows.map((each, at) => (at === index ? row : each)));
        const overridden =
          key !== '' && rows.slice(index + 1).some(([other]) => other === key);
        const problem = overridden
          ? 'This key comes again below, and only the last counts.'
          : reserved?.get(key);
        const shared = { fullWidth: true, autoComplete: 'off', disabled };
        return (
          <Box key={index} display="flex" alignItems="flex-start" gridGap={8}>
            <TextInput
              {...shared}
              placeholder="Key"
              inputProps={{ 'aria-label': `${title}: key ${index + 1}` }}
              value={key}
              onChange={next => replace([next, text])}
              onBlur={() => key !== key.trim() && replace([key.trim(), text])}
              error={Boolean(problem)}
              helperText={problem}
            />
            <TextInput
              {...shared}
              multiline
              placeholder="Value"
              inputProps={{ 'aria-label': `${title}: value ${index + 1}` }}
              value={text}
              onChange={next => replace([key, next])}
            />
            <IconButton
              size="small"
              style={{ marginTop: 4 }}
              disabled={disabled}
              aria-label={`${title}: remove row ${index + 1}`}
              onClick={() => update(rows.filter((_, at) => at !== index))}
            >
              <CloseIcon />
            </IconButton>
          </Box>
        );
      })}
      <div>
        <Button
          size="small"
          color="primary"
          startIcon={<AddIcon />}
          disabled={disabled}
          onClick={() => update([...rows, ['', '']])}
        >
          Add to {title.toLocaleLowerCase('en-US')}
        </Button>
      </div>
    </FieldGroup>
  );
}
