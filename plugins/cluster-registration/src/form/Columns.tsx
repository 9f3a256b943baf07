import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';
import { stack } from '../components/stack';

const useStyles = makeStyles(theme => ({
  // The scaffolder's card hides its overflow in a way that stops anything inside from sticking.
  '@global': {
    '[class*="MuiCard-root"]:has([data-sticky-preview])': {
      overflow: 'clip',
    },
  },
  columns: {
    ...stack(theme.spacing(4)),
    alignItems: 'start',
    [theme.breakpoints.up('md')]: {
      gridTemplateColumns: 'minmax(0, 3fr) minmax(360px, 2fr)',
      '&[data-wide-preview=true]': {
        gridTemplateColumns: 'minmax(360px, 2fr) minmax(0, 3fr)',
      },
    },
  },
  editor: stack(theme.spacing(4)),
  preview: {
    ...stack(theme.spacing(4)),
    maxHeight: `calc(100vh - ${theme.spacing(4)}px)`,
    overflowY: 'auto',
    overflowWrap: 'anywhere',
    position: 'sticky',
    top: theme.spacing(2),
  },
}));

type ColumnsProps = {
  preview: ReactNode;
  widePreview?: boolean;
  children: ReactNode;
};

/** The questions, beside a preview that stays in view. */
export function Columns({
  preview,
  widePreview,
  children,
}: ColumnsProps): JSX.Element {
  const classes = useStyles();
  return (
    <div className={classes.columns} data-wide-preview={widePreview}>
      <div className={classes.editor}>{children}</div>
      <div className={classes.preview} data-sticky-preview>
        {preview}
      </div>
    </div>
  );
}
