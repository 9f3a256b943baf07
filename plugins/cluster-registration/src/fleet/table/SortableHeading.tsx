import type { FleetOrder } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import TableSortLabel from '@material-ui/core/TableSortLabel';
import type { FleetQuery } from '../useFleetQuery';

type Props = {
  order: FleetOrder;
  query: FleetQuery;
  className?: string;
  children: string;
};

export function SortableHeading({
  order,
  query,
  className,
  children,
}: Props): JSX.Element {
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
        {children}
      </TableSortLabel>
    </th>
  );
}
