import Button from '@material-ui/core/Button';
import Checkbox from '@material-ui/core/Checkbox';
import Radio from '@material-ui/core/Radio';
import { alpha, makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import LockIcon from '@material-ui/icons/LockOutlined';
import { type ReactNode, useId } from 'react';

const useStyles = makeStyles(theme => ({
  grid: {
    display: 'grid',
    gap: theme.spacing(1),
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 230px), 1fr))',
  },
  option: {
    alignItems: 'flex-start',
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    cursor: 'pointer',
    display: 'flex',
    padding: theme.spacing(0.25, 1.5, 1, 0.25),
    '&:hover': { borderColor: theme.palette.text.secondary },
    '&[data-checked=true]': {
      background: alpha(theme.palette.primary.main, 0.04),
      borderColor: theme.palette.primary.main,
    },
    '&[data-locked=true]': {
      background: 'none',
      borderColor: theme.palette.divider,
      cursor: 'default',
    },
    '&[data-invalid=true]': { borderColor: theme.palette.error.main },
  },
  text: { minWidth: 0, overflowWrap: 'anywhere', paddingTop: 9 },
  title: { fontWeight: 600 },
  lock: { fontSize: '1em', verticalAlign: '-0.1em' },
  fix: { marginTop: theme.spacing(0.5), textTransform: 'none' },
}));

export type OptionProps = {
  /** The name of its radio group. Without one it is a checkbox. */
  group?: string;
  title: string;
  description?: string;
  remark?: string;
  problem?: string;
  /** Why it cannot be changed. */
  locked?: string;
  fix?: { label: string; apply(): void };
  checked: boolean;
  onChange(checked: boolean): void;
};

/** A choice with a sentence that explains it. */
export function Option({
  group,
  title,
  description,
  remark,
  problem,
  locked,
  fix,
  checked,
  onChange,
}: OptionProps): JSX.Element {
  const classes = useStyles();
  const id = useId();
  const Control = group ? Radio : Checkbox;
  return (
    <label
      className={classes.option}
      htmlFor={id}
      data-checked={checked}
      data-invalid={Boolean(problem)}
      data-locked={Boolean(locked)}
    >
      <Control
        id={id}
        name={group}
        color="primary"
        size="small"
        checked={checked}
        disabled={Boolean(locked)}
        onChange={event => onChange(event.target.checked)}
        inputProps={{
          'aria-label': title,
          'aria-describedby': `${id}-text`,
          'aria-invalid': Boolean(problem),
        }}
      />
      <div className={classes.text}>
        <Typography variant="body2" className={classes.title}>
          {title}
        </Typography>
        <div id={`${id}-text`}>
          <Typography variant="caption" component="p" color="textSecondary">
            {description}
          </Typography>
          {remark && (
            <Typography
              variant="caption"
              component="p"
              className={classes.title}
            >
              {remark}
            </Typography>
          )}
          {locked && (
            <Typography variant="caption" component="p">
              <LockIcon className={classes.lock} /> {locked}
            </Typography>
          )}
          <Typography variant="caption" component="p" color="error">
            {problem}
          </Typography>
        </div>
        {fix && (
          <Button
            size="small"
            color="primary"
            variant="outlined"
            className={classes.fix}
            onClick={event => {
              // The label would tick its box too.
              event.preventDefault();
              // The button goes with the problem, and would take the focus along.
              document.getElementById(id)?.focus();
              fix.apply();
            }}
          >
            {fix.label}
          </Button>
        )}
      </div>
    </label>
  );
}

export function Options({ children }: { children: ReactNode }): JSX.Element {
  return <div className={useStyles().grid}>{children}</div>;
}
