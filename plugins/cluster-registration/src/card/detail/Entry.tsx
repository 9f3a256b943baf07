import { makeStyles, useTheme } from '@material-ui/core/styles';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import HelpOutlineIcon from '@material-ui/icons/HelpOutline';
import InfoOutlinedIcon from '@material-ui/icons/InfoOutlined';
import WarningIcon from '@material-ui/icons/Warning';
import type { ReactNode } from 'react';
import { Age } from '../../components/Age';
import { useDetailStyles } from './useDetailStyles';

const ICONS = {
  success: CheckCircleIcon,
  warning: WarningIcon,
  info: InfoOutlinedIcon,
  unknown: HelpOutlineIcon,
};

const useStyles = makeStyles(theme => ({
  root: {
    columnGap: theme.spacing(1),
    display: 'grid',
    gridTemplateColumns: 'auto minmax(0, 1fr)',
  },
  message: {
    fontFamily: 'monospace',
    fontSize: '0.75rem',
    gridColumn: 2,
    marginTop: 2,
  },
}));

export type EntryProps = {
  tone: keyof typeof ICONS;
  title: string;
  at?: string;
  message?: string;
  children?: ReactNode;
};

/** A condition or an event. */
export function Entry({
  tone,
  title,
  at,
  message,
  children,
}: EntryProps): JSX.Element {
  const classes = useStyles();
  const { line, aside } = useDetailStyles();
  const { palette } = useTheme();
  const Icon = ICONS[tone];
  const color =
    tone === 'unknown' ? palette.text.secondary : palette[tone].main;
  return (
    <li className={classes.root}>
      <Icon fontSize="small" style={{ color }} />
      <div className={line}>
        <strong>{title}</strong> {children}{' '}
        <span className={aside}>{at && <Age at={at} />}</span>
      </div>
      {message && <div className={classes.message}>{message}</div>}
    </li>
  );
}
