import { formatResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { shownPhase } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import CloudOffIcon from '@material-ui/icons/CloudOff';
import { useMemo } from 'react';
import { PhaseIcon } from '../../components/PhaseIcon';
import { useTranslation } from '../../translation/useTranslation';
import { Nothing } from '../Nothing';
import { offersIn } from '../offersIn';
import { formatNumber } from '../words';
import { NameLink, PageCheckbox, RowCheckbox } from './cells';
import { MatrixCells, MatrixLegend, useMatrixCellStyles } from './MatrixCell';
import type { TableProps } from './TableProps';
import { useColumns } from './useColumns';
import { useTableStyles } from './useTableStyles';

const useStyles = makeStyles(theme => ({
  matrix: {
    '& colgroup + colgroup': {
      borderLeft: `1px solid ${theme.palette.divider}`,
    },
    '& tr': { background: theme.palette.background.paper },
    '& thead th, & thead td': { verticalAlign: 'bottom' },
  },
  pinned: { background: 'inherit', left: 0, position: 'sticky', zIndex: 1 },
  cell: { '&&&': { padding: theme.spacing(1, 0.75), textAlign: 'center' } },
  upright: {
    display: 'inline-block',
    fontWeight: 400,
    transform: 'rotate(180deg)',
    writingMode: 'vertical-rl',
  },
}));

export function ComponentMatrix({
  fleet,
  selection,
  stale,
}: TableProps): JSX.Element {
  const t = useTranslation();
  const table = useTableStyles();
  const classes = useStyles();
  const marks = useMatrixCellStyles();
  const { total, groups, columns, controls } = useColumns(fleet);
  const offers = useMemo(() => offersIn(fleet), [fleet]);
  if (total === 0) {
    return <Nothing text={t('fleet.matrix.none')} />;
  }
  return (
    <>
      {controls}
      {columns.length === 0 && <Nothing text={t('fleet.matrix.noMatch')} />}
      <MatrixLegend rows={fleet.items} {...{ columns, offers }} />
      <div className={table.scroller}>
        <table
          className={`${table.table} ${classes.matrix}`}
          aria-label={t('fleet.view.components')}
        >
          <colgroup span={2} />
          {groups.map(([group, { length }]) => (
            <colgroup key={group} span={length} />
          ))}
          <thead>
            <tr>
              <td rowSpan={2} className={table.control}>
                <PageCheckbox selection={selection} />
              </td>
              <th rowSpan={2} scope="col" className={classes.pinned}>
                {t('fleet.column.name')}
              </th>
              {groups.map(([group, { length }]) => (
                <th
                  key={group}
                  scope="colgroup"
                  colSpan={length}
                  className={classes.cell}
                >
                  {group}
                </th>
              ))}
            </tr>
            <tr>
              {columns.map(({ value, title }) => (
                <th key={value} scope="col" className={classes.cell}>
                  <span className={classes.upright}>{title}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {fleet.items.map(row => (
              <tr key={formatResourceRef(row.ref)}>
                <td className={table.control}>
                  <RowCheckbox row={row} selection={selection} />
                </td>
                <th scope="row" className={classes.pinned}>
                  <div className={table.phase}>
                    <PhaseIcon
                      phase={shownPhase(row.summary)}
                      muted={stale || row.stale}
                      title={t(`phase.${shownPhase(row.summary)}`)}
                    />
                    <NameLink row={row} className={table.name} />
                    {row.argoCd?.connection === 'unreachable' && (
                      <CloudOffIcon
                        fontSize="small"
                        color="error"
                        titleAccess={t('connection.unreachable')}
                      />
                    )}
                  </div>
                </th>
                <MatrixCells
                  {...{ row, columns, offers, t }}
                  stale={stale || row.stale}
                  classes={marks}
                  className={classes.cell}
                />
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <td />
              <th scope="row" className={classes.pinned}>
                {t('fleet.matrix.total')}
              </th>
              {columns.map(({ value, count }) => (
                <td key={value} className={classes.cell}>
                  {formatNumber(count)}
                </td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
    </>
  );
}
