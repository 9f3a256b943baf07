import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import CloseIcon from '@material-ui/icons/Close';
import { TextInput } from '../../components/TextInput';
import { wrappingRow } from '../../components/wrappingRow';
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

const ON_OR_OFF = [
  { value: 'true', label: 'On' },
  { value: 'false', label: 'Off' },
];
const ACTIONS = [
  { value: 'false', label: 'Set' },
  { value: 'true', label: 'Remove' },
];

const useStyles = makeStyles(theme => ({
  row: { ...wrappingRow(theme.spacing(1)), '& > div': { flex: '1 1 120px' } },
}));

export function FieldEditRow({
  edit,
  onChange,
}: FieldEditRowProps): JSX.Element {
  const { choice, key, text, remove } = edit;
  const { title, group, schema, isMap } = choice;
  const set = (changes: Partial<FieldEdit>): void =>
    onChange({ ...edit, ...changes });
  const isSwitch = schema.type === 'boolean' && !remove;
  const listed = schema.enum
    ?.map(String)
    .map(value => ({ value, label: value }));
  const valueInput = (label: string, options?: typeof ACTIONS): JSX.Element => (
    <TextInput
      label={label}
      options={options}
      value={options?.every(({ value }) => value !== text) ? '' : text}
      onChange={next => set({ text: next })}
      onBlur={() => text !== text.trim() && set({ text: text.trim() })}
    />
  );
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
      {isMap && (
        <TextInput
          label="Key"
          value={key}
          onChange={next => set({ key: next })}
          onBlur={() => key !== key.trim() && set({ key: key.trim() })}
        />
      )}
      {isSwitch ? (
        valueInput('Switch', ON_OR_OFF)
      ) : (
        <TextInput
          label="Action"
          options={ACTIONS}
          value={String(remove)}
          onChange={next => set({ remove: next === 'true' })}
        />
      )}
      {!isSwitch &&
        !remove &&
        valueInput(inJson && !listed ? 'Value, in JSON' : 'Value', listed)}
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
