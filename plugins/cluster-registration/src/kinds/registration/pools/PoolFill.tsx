import type { PoolUsage } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import LinearProgress from '@material-ui/core/LinearProgress';
import { makeStyles } from '@material-ui/core/styles';
import { useTableStyles } from '../../../fleet/table/useTableStyles';
import { useTranslation } from '../../../translation/useTranslation';
import { formatNumber } from '../../../fleet/words';

const NEARLY_FULL = 90;

const useStyles = makeStyles(theme => ({
  figures: {
    display: 'flex',
    justifyContent: 'space-between',
    marginBottom: theme.spacing(0.5),
  },
  track: { background: theme.palette.divider, borderRadius: 4, height: 8 },
  nearlyFull: { background: theme.palette.error.main },
}));

export function PoolFill({ name, size, addresses }: PoolUsage): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const { note } = useTableStyles();
  if (size.outcome !== 'known') {
    const unasked =
      size.outcome === 'no-such-pool'
        ? 'fleet.pools.noSuchPool'
        : 'fleet.pools.notConfigured';
    return (
      <>
        {t('fleet.pools.held', { used: formatNumber(addresses) })}
        <div className={note}>
          {size.outcome === 'failed'
            ? t('fleet.pools.failed', { reason: size.reason })
            : t(unasked)}
        </div>
      </>
    );
  }
  const { free, total } = size;
  const percent = total ? (100 * (total - free)) / total : 100;
  return (
    <>
      <div className={classes.figures}>
        <span>
          {t('fleet.pools.used', {
            used: formatNumber(total - free),
            total: formatNumber(total),
          })}
        </span>{' '}
        <strong>
          {free
            ? t('fleet.pools.free', { free: formatNumber(free) })
            : t('fleet.pools.full')}
        </strong>
      </div>
      <LinearProgress
        variant="determinate"
        value={percent}
        aria-label={t('fleet.pools.usageOf', { name })}
        classes={{
          root: classes.track,
          bar: percent >= NEARLY_FULL ? classes.nearlyFull : undefined,
        }}
      />
    </>
  );
}
