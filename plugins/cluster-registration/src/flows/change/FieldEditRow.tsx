import IconButton from '@material-ui/core/IconButton';
import MenuItem from '@material-ui/core/MenuItem';
import { makeStyles } from '@material-ui/core/styles';
import TextField from '@material-ui/core/TextField';
import Typography from '@material-ui/core/Typography';
import CloseIcon from '@material-ui/icons/Close';
import { useId } from 'react';
import type { FieldChoice } from './fieldChoices';

export type FieldEdit = {
  choice: FieldChoice;
  /** In a map. */
  key: string;
  text: string;
  remove: boolean;
};

type FieldEditRowProps = {
  edit: FieldEdit;
  /** Without an edit, the row is removed. */
  onChange(edit: FieldEdit | undefined): void;
};

const useStyles = makeStyles(theme => ({
  row: {
    alignItems: 'center',
    display: 'flex',
    flexWrap: 'wrap',
    gap: theme.spacing(1),
    '& > div': { flex: '1 1 120px' },
  },
}));

export function FieldEditRow({
  edit,
  onChange,
}: FieldEditRowProps): JSX.Element {
  const { choice, key, text, remove } = edit;
  const { title, group, schema, isMap } = choice;
  const id = useId();
  const look = { variant: 'outlined', size: 'small' } as const;
  const select = (
    label: string,
    value: string,
    options: [value: string, label: string][],
    pick: (value: string) => Partial<FieldEdit>,
  ): JSX.Element => (
    <TextField
      {...look}
      id={`${id}-${label}`}
      label={label}
      select
      value={options.some(([each]) => each === value) ? value : ''}
      onChange={event => onChange({ ...edit, ...pick(event.target.value) })}
    >
      {options.map(([each, words]) => (
        <MenuItem key={each} value={each}>
          {words}
        </MenuItem>
      ))}
    </TextField>
  );
  const input = (label: string, field: 'key' | 'text'): JSX.Element => (
    <TextField
      {...look}
      id={`${id}-${field}`}
      label={label}
      value={field === 'key' ? key : text}
      onChange={event => onChange({ ...edit, [field]: event.target.value })}
    />
  );
  const isSwitch = schema.type === 'boolean' && !remove;
  const listed = schema.enum?.map((each): [string, string] => [
    String(each),
    String(each),
  ]);
  const inJson =
    schema.type === 'object' ||
    (schema.items && schema.items.type !== 'string');

  return (
    <div className={useStyles().row} role="group" aria-label={title}>
      <div>
        <Typography variant="subtitle2" component="p">
          {title}
        </Typography>
        <Typography variant="caption" color="textSecondary">
          {group}
        </Typography>
      </div>
      {isMap && input('Key', 'key')}
      {isSwitch
        ? select(
            'Switch',
            text,
            [
              ['true', 'On'],
              ['false', 'Off'],
            ],
            next => ({ text: next }),
          )
        : select(
            'Action',
            String(remove),
            [
              ['false', 'Set'],
              ['true', 'Remove'],
            ],
            next => ({ remove: next === 'true' }),
          )}
      {!isSwitch &&
        !remove &&
        (listed
          ? select('Value', text, listed, next => ({ text: next }))
          : input(inJson ? 'Value, in JSON' : 'Value', 'text'))}
      <IconButton
        size="small"
        aria-label={`Leave ${title} alone`}
        onClick={() => onChange(undefined)}
      >
        <CloseIcon fontSize="small" />
      </IconButton>
    </div>
  );
}
