import { makeStyles } from '@material-ui/core/styles';
import Alert, { type Color } from '@material-ui/lab/Alert';
import AlertTitle from '@material-ui/lab/AlertTitle';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  message: { flex: 1, minWidth: 0, overflowWrap: 'anywhere' },
  onlyLine: { ...theme.typography.body2, margin: 0 },
  detail: {
    fontFamily: 'monospace',
    fontSize: '0.75rem',
    marginTop: theme.spacing(1),
    maxHeight: '8em',
    overflowY: 'auto',
  },
}));

type NoticeProps = {
  severity: Color;
  title: string;
  icon?: ReactNode;
  /** A server's own words, which may be of any length. */
  detail?: string;
  children?: ReactNode;
};

export function Notice({
  severity,
  title,
  icon,
  detail,
  children,
}: NoticeProps): JSX.Element {
  const classes = useStyles();
  return (
    <Alert
      severity={severity}
      icon={icon}
      role={severity === 'info' ? 'note' : 'alert'}
      classes={{ message: classes.message }}
    >
      <AlertTitle className={children ? undefined : classes.onlyLine}>
        {title}
      </AlertTitle>
      {children}
      {detail && (
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
        <div className={classes.detail} tabIndex={0}>
          {detail}
        </div>
      )}
    </Alert>
  );
}
