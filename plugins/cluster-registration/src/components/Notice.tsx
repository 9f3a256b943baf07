import { makeStyles } from '@material-ui/core/styles';
import Alert, { type Color } from '@material-ui/lab/Alert';
import AlertTitle from '@material-ui/lab/AlertTitle';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  onlyLine: { ...theme.typography.body2, margin: 0 },
  detail: {
    fontFamily: 'monospace',
    fontSize: '0.75rem',
    marginTop: theme.spacing(1),
    maxHeight: '8em',
    overflowWrap: 'anywhere',
    overflowY: 'auto',
  },
}));

export type NoticeProps = {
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
    <Alert severity={severity} icon={icon}>
      <AlertTitle className={children ? undefined : classes.onlyLine}>
        {title}
      </AlertTitle>
      {children}
      {detail && <div className={classes.detail}>{detail}</div>}
    </Alert>
  );
}
