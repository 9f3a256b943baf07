import type { DoctorCheck } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles, useTheme } from '@material-ui/core/styles';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import ErrorIcon from '@material-ui/icons/Error';
import HelpOutlineIcon from '@material-ui/icons/HelpOutline';
import WarningIcon from '@material-ui/icons/Warning';
import sortBy from 'lodash/sortBy';
import { useTranslation } from '../../translation/useTranslation';

const useStyles = makeStyles(theme => ({
  list: { listStyle: 'none', margin: 0, padding: 0 },
  check: {
    display: 'grid',
    gap: theme.spacing(0.5, 2),
    gridTemplateColumns: '7em minmax(0, 20em) minmax(0, 1fr)',
    padding: theme.spacing(1, 0),
    '& + &': { borderTop: `1px solid ${theme.palette.divider}` },
    [theme.breakpoints.down('sm')]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  outcome: { display: 'flex', gap: theme.spacing(1) },
  title: { font: 'inherit', fontWeight: 700, margin: 0 },
  subject: { display: 'block', fontWeight: 400 },
  fix: {
    background: theme.palette.action.hover,
    borderRadius: theme.shape.borderRadius,
    margin: theme.spacing(1, 0, 0),
    padding: theme.spacing(1, 1.5),
  },
}));

/** The worst first. */
const LOOKS = {
  failed: { Icon: ErrorIcon, tone: 'error' },
  'not-run': { Icon: HelpOutlineIcon, tone: undefined },
  warning: { Icon: WarningIcon, tone: 'warning' },
  passed: { Icon: CheckCircleIcon, tone: 'success' },
} as const;

export function CheckList({ checks }: { checks: DoctorCheck[] }): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { palette } = useTheme();
  const order = Object.keys(LOOKS);
  return (
    <ul className={classes.list}>
      {sortBy(checks, ({ outcome }) => order.indexOf(outcome)).map(
        ({ id, subject, outcome, message, fix }) => {
          const { Icon, tone } = LOOKS[outcome];
          const color = tone ? palette[tone].main : palette.text.secondary;
          return (
            <li key={`${id}/${subject}`} className={classes.check}>
              <span className={classes.outcome}>
                <Icon fontSize="small" style={{ color }} />
                {t(`doctor.outcome.${outcome}`)}
              </span>
              <h3 className={classes.title}>
                {t(`doctor.check.${id}`)}
                {subject && <span className={classes.subject}>{subject}</span>}
              </h3>
              <div>
                {message}
                {fix && (
                  <p className={classes.fix}>
                    <strong>{t('doctor.fix')}</strong> {fix}
                  </p>
                )}
              </div>
            </li>
          );
        },
      )}
    </ul>
  );
}
