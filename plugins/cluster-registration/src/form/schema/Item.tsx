import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import CloseIcon from '@material-ui/icons/Close';
import type { ReactNode } from 'react';
import { stack } from '../../components/stack';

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
    ...stack(theme.spacing(2)),
    '&[data-compact=true]': {
      gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 160px), 1fr))',
    },
    '& > fieldset': { gridColumn: '1 / -1' },
  },
}));

type ItemProps = {
  name: string;
  removeLabel: string;
  /** Puts its fields side by side, which suits only short help texts. */
  compact?: boolean;
  /** Absent where it must stay. */
  onRemove?(): void;
  children: ReactNode;
};

/** The frame of one item of a list, or one entry of a map. */
export function Item(props: ItemProps): JSX.Element {
  const { name, removeLabel, compact, onRemove, children } = props;
  const classes = useStyles();
  return (
    <div role="group" aria-label={name} className={classes.item}>
      <div className={classes.fields} data-compact={compact}>
        {children}
      </div>
      {onRemove && (
        <IconButton size="small" aria-label={removeLabel} onClick={onRemove}>
          <CloseIcon />
        </IconButton>
      )}
    </div>
  );
}
