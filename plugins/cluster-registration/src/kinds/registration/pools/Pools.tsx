import { Link } from '@backstage/core-components';
import { filterToQuery } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import LinearProgress from '@material-ui/core/LinearProgress';
import { useBackendQuery } from '../../../api/useBackendQuery';
import { useTranslation } from '../../../translation/useTranslation';
import { Nothing } from '../../../fleet/Nothing';
import { ReadNotice } from '../../../fleet/ReadNotice';
import { Paging } from '../../../fleet/table/Paging';
import { useTableStyles } from '../../../fleet/table/useTableStyles';
import type { FleetQuery } from '../../../fleet/useFleetQuery';
import { FLEET_POLLING } from '../../../fleet/polling';
import { formatNumber } from '../../../fleet/words';
import { PoolFill } from './PoolFill';

export function Pools({ query }: { query: FleetQuery }): JSX.Element {
  const t = useTranslation();
  const classes = useTableStyles();
  const read = useBackendQuery(
    ['pools'],
    (api, signal) => api.listPools(signal),
    FLEET_POLLING,
  );
  const pools = read.data?.pools;
  return (
    <div className={classes.scroller}>
      <ReadNotice read={read} />
      {!pools && !read.error && (
        <LinearProgress aria-label={t('fleet.loading')} />
      )}
      {pools?.length === 0 && <Nothing text={t('fleet.pools.none')} />}
      {pools && pools.length > 0 && (
        <table className={classes.table} aria-label={t('fleet.view.pools')}>
          {query.filtered && <caption>{t('fleet.pools.unfiltered')}</caption>}
          <thead>
            <tr>
              <th scope="col">{t('fleet.facet.pool')}</th>
              <th scope="col">{t('fleet.title')}</th>
              <th scope="col">{t('fleet.pools.usage')}</th>
            </tr>
          </thead>
          <tbody>
            {pools
              .slice((query.page - 1) * query.size, query.page * query.size)
              .map(pool => (
                <tr
                  key={[pool.name, ...pool.targets, pool.size.outcome].join()}
                >
                  <th scope="row">
                    <Link
                      className={classes.name}
                      to={`?${filterToQuery({ pool: [pool.name] })}`}
                    >
                      {pool.name}
                    </Link>
                    <div className={classes.note}>
                      {pool.targets.join(', ')}
                    </div>
                  </th>
                  <td>{formatNumber(pool.resources)}</td>
                  <td width="60%">
                    <PoolFill {...pool} />
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
      {pools && <Paging count={pools.length} query={query} settled />}
    </div>
  );
}
