import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Typography from '@material-ui/core/Typography';
import { useTranslation } from '../../translation/useTranslation';
import { PageCheckbox } from './cells';
import { ClusterRow } from './ClusterRow';
import { SortableHeading } from './SortableHeading';
import type { TableProps } from './TableProps';
import { useTableStyles } from './useTableStyles';

export function ClusterList(props: TableProps): JSX.Element {
  const { fleet, query, selection } = props;
  const t = useTranslation();
  const classes = useTableStyles();
  return (
    <div className={classes.scroller}>
      <table className={classes.table} aria-label={t('fleet.title')}>
        <thead>
          <tr>
            <td className={classes.control}>
              <PageCheckbox selection={selection} />
            </td>
            <SortableHeading order="name" query={query} />
            <SortableHeading order="phase" query={query} />
            <SortableHeading
              order="owner"
              query={query}
              className={classes.fromSmall}
            />
            <SortableHeading
              order="pool"
              query={query}
              className={classes.fromLarge}
            />
            <th scope="col" className={classes.fromMedium}>
              {t('fleet.column.details')}
            </th>
            <th scope="col" className={classes.fromLarge}>
              {t('fleet.column.labels')}
            </th>
            <th scope="col" className={classes.control}>
              <Typography variant="srOnly">
                {t('fleet.column.actions')}
              </Typography>
            </th>
          </tr>
        </thead>
        <tbody>
          {fleet.items.map(row => (
            <ClusterRow
              key={formatResourceRef(row.ref)}
              {...props}
              row={row}
              classes={classes}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
