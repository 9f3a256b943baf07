import TablePagination from '@material-ui/core/TablePagination';
import { useEffect } from 'react';
import { useTranslation } from '../../translation/useTranslation';
import { type FleetQuery, PAGE_SIZES } from '../useFleetQuery';
import { formatNumber } from '../words';

type Props = {
  count: number;
  query: FleetQuery;
  /** Whether the count is that of the present query. */
  settled: boolean;
};

export function Paging({ count, query, settled }: Props): JSX.Element | null {
  const t = useTranslation();
  const lastPage = Math.max(1, Math.ceil(count / query.size));
  useEffect(() => {
    if (settled && query.page > lastPage) {
      query.update({ page: lastPage }, { replace: true });
    }
  }, [query, lastPage, settled]);

  return count > PAGE_SIZES[0] ? (
    <TablePagination
      component="div"
      count={count}
      page={Math.min(query.page, lastPage) - 1}
      rowsPerPage={query.size}
      rowsPerPageOptions={PAGE_SIZES}
      onPageChange={(_, page) => query.update({ page: page + 1 })}
      onRowsPerPageChange={event =>
        query.update({ size: Number(event.target.value) })
      }
      labelRowsPerPage={t('fleet.paging.size')}
      labelDisplayedRows={({ from, to }) =>
        t('fleet.paging.range', {
          from: formatNumber(from),
          to: formatNumber(to),
          number: formatNumber(count),
        })
      }
      backIconButtonText={t('fleet.paging.previous')}
      nextIconButtonText={t('fleet.paging.next')}
    />
  ) : null;
}
