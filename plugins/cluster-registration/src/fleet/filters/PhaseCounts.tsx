import {
  type FacetValue,
  PHASES,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import xor from 'lodash/xor';
import { PhaseIcon } from '../../components/PhaseIcon';
import { useTranslation } from '../../translation/useTranslation';
import type { FleetQuery } from '../useFleetQuery';
import { formatNumber } from '../words';

const useStyles = makeStyles(theme => ({
  counts: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: theme.spacing(1.5),
    [theme.breakpoints.down('sm')]: {
      display: 'grid',
      gap: theme.spacing(1),
      gridTemplateColumns: 'repeat(3, minmax(0, 1fr))',
    },
    [theme.breakpoints.down('xs')]: {
      gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    },
  },
  tile: {
    ...theme.typography.body2,
    alignItems: 'start',
    background: theme.palette.background.paper,
    border: '2px solid transparent',
    borderRadius: theme.shape.borderRadius,
    boxShadow: theme.shadows[1],
    flex: '1 1 0',
    flexDirection: 'column',
    padding: theme.spacing(1, 1.5),
    '&:hover': { borderColor: theme.palette.divider },
    '&[aria-pressed=true]': { borderColor: theme.palette.primary.main },
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.text.primary}`,
      outlineOffset: 2,
    },
    [theme.breakpoints.down('xs')]: {
      alignItems: 'center',
      flexDirection: 'row',
      justifyContent: 'space-between',
      padding: theme.spacing(1),
    },
  },
  phase: { alignItems: 'center', display: 'flex', gap: theme.spacing(0.75) },
  count: {
    fontSize: '1.75rem',
    fontWeight: 700,
    [theme.breakpoints.down('xs')]: { fontSize: '1rem' },
  },
  none: { color: theme.palette.text.secondary, fontWeight: 400 },
}));

/** How many are in each phase. Pressing one filters by it. */
export function PhaseCounts({
  counts,
  stale,
  query,
}: {
  counts: FacetValue[];
  stale: boolean;
  query: FleetQuery;
}): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { filter, view } = query;
  return (
    <div
      role="group"
      aria-label={t('fleet.facet.phase')}
      className={classes.counts}
    >
      {PHASES.map(phase => {
        const count = counts.find(({ value }) => value === phase)?.count ?? 0;
        const chosen = filter.phase?.includes(phase) ?? false;
        // Most fleets have no such kind.
        if (phase === 'Exists' && !count && !chosen) {
          return null;
        }
        return (
          <ButtonBase
            key={phase}
            className={classes.tile}
            aria-pressed={chosen}
            onClick={() =>
              query.update({
                filter: { ...filter, phase: xor(filter.phase, [phase]) },
                view: view === 'pools' ? 'list' : view,
              })
            }
          >
            <span className={classes.phase}>
              <PhaseIcon phase={phase} muted={stale || count === 0} />
              {t(`phase.${phase}`)}
            </span>{' '}
            <span
              className={
                count ? classes.count : `${classes.count} ${classes.none}`
              }
            >
              {formatNumber(count)}
            </span>
          </ButtonBase>
        );
      })}
    </div>
  );
}
