import type { FleetOrder } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import TableSortLabel from '@material-ui/core/TableSortLabel';
import { useTranslation } from '../../translation/useTranslation';
import type { FleetQuery } from '../useFleetQuery';

type Props = { order: FleetOrder; query: FleetQuery; className?: string };

export function SortableHeading({
  order,
  query,
  className,
}: Props): JSX.Element {
  const t = useTranslation();
  const reversed = query.sort === `-${order}`;
  const active = reversed || query.sort === order;
  const direction = reversed ? 'descending' : 'ascending';
  return (
    <th
      scope="col"
      className={className}
      aria-sort={active ? direction : undefined}
    >
      <TableSortLabel
        active={active}
        direction={reversed ? 'desc' : 'asc'}
        onClick={() =>
          query.update({ sort: query.sort === order ? `-${order}` : order })
        }
      >
        {t(order === 'name' ? 'fleet.column.name' : `fleet.facet.${order}`)}
      </TableSortLabel>
    </th>
  );
}
