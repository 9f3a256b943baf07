import { parseEntityRef } from '@backstage/catalog-model';
import { Link } from '@backstage/core-components';
import { useRouteRef } from '@backstage/core-plugin-api';
import { entityRouteRef } from '@backstage/plugin-catalog-react';
import type { FleetRow } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Checkbox from '@material-ui/core/Checkbox';
import { useTranslation } from '../../translation/useTranslation';
import type { RowSelection } from './useSelection';

/** Leads to the cluster's page in the catalog. */
export function NameLink({
  row,
  className,
}: {
  row: FleetRow;
  className: string;
}): JSX.Element {
  const entityRoute = useRouteRef(entityRouteRef);
  return (
    <Link className={className} to={entityRoute(parseEntityRef(row.entityRef))}>
      {row.ref.name}
    </Link>
  );
}

export function PageCheckbox({
  selection: { page, togglePage },
}: {
  selection: RowSelection;
}): JSX.Element {
  const t = useTranslation();
  return (
    <Checkbox
      size="small"
      color="primary"
      disabled={!page}
      checked={page === 'all'}
      indeterminate={page === 'some'}
      onChange={togglePage}
      inputProps={{ 'aria-label': t('fleet.selection.page') }}
    />
  );
}

export function RowCheckbox({
  row,
  selection,
}: {
  row: FleetRow;
  selection: RowSelection;
}): JSX.Element {
  const t = useTranslation();
  return (
    <Checkbox
      size="small"
      color="primary"
      disabled={!row.may.change}
      checked={selection.has(row)}
      onChange={() => selection.toggle(row)}
      inputProps={{
        'aria-label': t('fleet.row.select', { name: row.ref.name }),
      }}
    />
  );
}
