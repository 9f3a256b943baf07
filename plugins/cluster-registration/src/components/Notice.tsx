import { makeStyles } from '@material-ui/core/styles';
import Alert, { type Color } from '@material-ui/lab/Alert';
import AlertTitle from '@material-ui/lab/AlertTitle';
import type { ReactNode } from 'react';
import { Quote } from './Quote';

const useStyles = makeStyles(theme => ({
  message: { flex: 1, minWidth: 0, overflowWrap: 'anywhere' },
  onlyLine: { ...theme.typography.body2, margin: 0 },
}));

type NoticeProps = {
  severity: Color;
  title: ReactNode;
  icon?: ReactNode;
  /** A server's own words. */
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
      {detail && <Quote text={detail} />}
    </Alert>
  );
}
