import { Link } from '@backstage/core-components';
import type { TimelineStep } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles, useTheme } from '@material-ui/core/styles';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import ErrorIcon from '@material-ui/icons/Error';
import HelpOutlineIcon from '@material-ui/icons/HelpOutline';
import RadioButtonCheckedIcon from '@material-ui/icons/RadioButtonChecked';
import RadioButtonUncheckedIcon from '@material-ui/icons/RadioButtonUnchecked';
import RemoveCircleOutlineIcon from '@material-ui/icons/RemoveCircleOutline';
import useTimeout from 'react-use/esm/useTimeout';
import { Age } from '../components/Age';
import { useTranslation } from '../translation/useTranslation';
import { ORIGIN_WAIT_MS } from './useResourceRecord';

type Look = { Icon: typeof ErrorIcon; tone?: 'success' | 'info' | 'error' };

const LOOKS: Record<TimelineStep['state'], Look> = {
  done: { Icon: CheckCircleIcon, tone: 'success' },
  skipped: { Icon: RemoveCircleOutlineIcon },
  unknown: { Icon: HelpOutlineIcon },
  current: { Icon: RadioButtonCheckedIcon, tone: 'info' },
  blocked: { Icon: ErrorIcon, tone: 'error' },
  pending: { Icon: RadioButtonUncheckedIcon },
};

const useStyles = makeStyles(theme => ({
  list: {
    display: 'grid',
    gap: theme.spacing(1),
    gridAutoColumns: 'minmax(0, 1fr)',
    gridAutoFlow: 'column',
    listStyle: 'none',
    margin: theme.spacing(0.5, 0),
    padding: 0,
    '& li:last-child $marker::after': { display: 'none' },
    [theme.breakpoints.down('xs')]: {
      gridAutoFlow: 'row',
      '& li': { alignItems: 'center', display: 'flex', gap: theme.spacing(1) },
      '& $marker': { margin: 0, '&::after': { display: 'none' } },
      '& $note': { marginLeft: 'auto', textAlign: 'right' },
    },
  },
  marker: {
    alignItems: 'center',
    display: 'flex',
    gap: theme.spacing(1),
    marginBottom: theme.spacing(0.5),
    '&::after': {
      borderTop: `2px solid ${theme.palette.divider}`,
      content: '""',
      flex: 1,
    },
  },
  label: { fontWeight: 600 },
  note: { ...theme.typography.caption, color: theme.palette.text.secondary },
}));

type TimelineProps = {
  steps: TimelineStep[];
  /** What the step `ready` is called. */
  goal: string;
  /** Takes the colours away: what is not known, or no longer, must not look healthy. */
  muted: boolean;
};

export function Timeline({ steps, goal, muted }: TimelineProps): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { palette } = useTheme();
  const [hasWaited] = useTimeout(ORIGIN_WAIT_MS);
  const wordFor = (state: TimelineStep['state']): string =>
    state === 'unknown' && !hasWaited()
      ? '…'
      : t(`card.timeline.state.${state}`);
  return (
    <ol className={classes.list} aria-label={t('card.timeline.title')}>
      {steps.map(({ id, state, at, pullRequest }) => {
        const { Icon, tone } = LOOKS[state];
        const color =
          tone && !muted ? palette[tone].main : palette.text.disabled;
        const label = id === 'ready' ? goal : t(`card.timeline.step.${id}`);
        const underWay = state === 'current' || state === 'blocked';
        return (
          <li key={id} aria-current={underWay ? 'step' : undefined}>
            <div className={classes.marker}>
              <Icon style={{ color }} />
            </div>
            <div className={classes.label}>
              {pullRequest ? <Link to={pullRequest.url}>{label}</Link> : label}
            </div>
            <div className={classes.note}>
              {state === 'done' && at ? <Age at={at} /> : wordFor(state)}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
