import type { JsonArray, JsonValue } from '@backstage/types';
import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Button from '@material-ui/core/Button';
import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import AddIcon from '@material-ui/icons/Add';
import CloseIcon from '@material-ui/icons/Close';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  item: {
    alignItems: 'start',
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    display: 'grid',
    gap: theme.spacing(1),
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    padding: theme.spacing(2, 1, 1, 2),
  },
  fields: {
    display: 'grid',
    gap: theme.spacing(2),
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 160px), 1fr))',
    '& > fieldset': { gridColumn: '1 / -1' },
  },
}));

export type ListInputProps = {
  schema: Schema;
  /** What one item is called. */
  noun: string;
  value: JsonArray;
  onChange(value: JsonArray | undefined): void;
  children(index: number): ReactNode;
};

function blank({ type, default: usual }: Schema = {}): JsonValue {
  const byType: Record<string, JsonValue> = {
    object: {},
    array: [],
    boolean: false,
  };
  return usual ?? byType[type ?? ''] ?? '';
}

export function ListInput({
  schema,
  noun,
  value,
  onChange,
  children,
}: ListInputProps): JSX.Element {
  const classes = useStyles();
  const lowerCase = noun.toLocaleLowerCase('en-US');
  return (
    <>
      {value.map((_, index) => (
        <div
          key={index}
          role="group"
          aria-label={`${noun} ${index + 1}`}
          className={classes.item}
        >
          <div className={classes.fields}>{children(index)}</div>
          <IconButton
            size="small"
            aria-label={`Remove ${lowerCase} ${index + 1}`}
            onClick={() =>
              onChange(
                value.length > 1
                  ? value.filter((__, at) => at !== index)
                  : undefined,
              )
            }
          >
            <CloseIcon />
          </IconButton>
        </div>
      ))}
      <div>
        <Button
          size="small"
          color="primary"
          startIcon={<AddIcon />}
          disabled={value.length >= (schema.maxItems ?? Infinity)}
          onClick={() => onChange([...value, blank(schema.items)])}
        >
          Add {lowerCase}
        </Button>
      </div>
    </>
  );
}
