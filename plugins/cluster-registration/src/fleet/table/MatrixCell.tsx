import type {
  FacetValue,
  FleetRow,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import CheckIcon from '@material-ui/icons/Check';
import { memo } from 'react';
import { StateIcon } from '../../components/StateIcon';
import { wrappingRow } from '../../components/wrappingRow';
import {
  type Translate,
  useTranslation,
} from '../../translation/useTranslation';
import { healthOf } from '../healthOf';
import type { Offers } from '../offersIn';

export const useMatrixCellStyles = makeStyles(theme => ({
  mark: {
    display: 'grid',
    fontSize: '0.6875rem',
    justifyItems: 'center',
    lineHeight: 1.3,
  },
  // A version may be a commit's id.
  version: {
    color: theme.palette.text.secondary,
    maxWidth: '8ch',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
  },
  off: {
    background: theme.palette.divider,
    borderRadius: '50%',
    display: 'block',
    height: 4,
    margin: 'auto',
    width: 4,
  },
  notOffered: { color: theme.palette.text.secondary },
  legend: {
    ...theme.typography.caption,
    ...wrappingRow(theme.spacing(2)),
    listStyle: 'none',
    margin: 0,
    padding: theme.spacing(0, 2, 1.5),
    '& li': wrappingRow(theme.spacing(0.5)),
  },
}));

const NOT_OFFERED = '–';
const TICK = <CheckIcon fontSize="small" color="action" />;

type MatrixCellProps = {
  row: FleetRow;
  id: string;
  stale: boolean;
  offers: Offers;
  // As props, because a hook in each of a thousand cells is slow.
  classes: ReturnType<typeof useMatrixCellStyles>;
  t: Translate;
};

/** One component on one cluster. */
function MatrixCell({
  row,
  id,
  stale,
  offers,
  classes,
  t,
}: MatrixCellProps): JSX.Element {
  const health = healthOf(row, id);
  if (!health && !row.components.includes(id)) {
    const notOffered = t('fleet.matrix.notOffered');
    return offers(row, id) ? (
      <span
        role="img"
        aria-label={t('fleet.matrix.off')}
        className={classes.off}
      />
    ) : (
      <span
        role="img"
        aria-label={notOffered}
        title={notOffered}
        className={classes.notOffered}
      >
        {NOT_OFFERED}
      </span>
    );
  }
  const { state, version, message } = health ?? {};
  const word = t(state ? `state.${state}` : 'fleet.matrix.on');
  const shown =
    state && stale ? t('fleet.row.stalePhase', { phase: word }) : word;
  const retired = row.retired?.includes(id) && t('fleet.matrix.retired');
  const label = [shown, retired, version, message].filter(Boolean).join(' · ');
  return (
    <span role="img" aria-label={label} title={label} className={classes.mark}>
      {state ? <StateIcon state={state} muted={stale} /> : TICK}
      {state && state !== 'Healthy' && <strong>{word}</strong>}
      {retired && <strong>{retired}</strong>}
      {version && <span className={classes.version}>{version}</span>}
    </span>
  );
}

type MatrixCellsProps = Omit<MatrixCellProps, 'id'> & {
  columns: FacetValue[];
  className: string;
};

/** One cluster's cells, which stay as they are when a row is selected. */
export const MatrixCells = memo(
  ({ columns, className, ...cell }: MatrixCellsProps) => (
    <>
      {columns.map(({ value }) => (
        <td key={value} className={className}>
          <MatrixCell {...cell} id={value} />
        </td>
      ))}
    </>
  ),
);

/** Explains the marks that have no word in their cell. */
export function MatrixLegend({
  rows,
  columns,
  offers,
}: {
  rows: FleetRow[];
  columns: FacetValue[];
  offers: Offers;
}): JSX.Element {
  const t = useTranslation();
  const classes = useMatrixCellStyles();
  return (
    <ul className={classes.legend} aria-label={t('fleet.matrix.legend')}>
      {rows.some(row => row.argoCd) && (
        <li>
          <StateIcon state="Healthy" /> {t('state.Healthy')}
        </li>
      )}
      {rows.some(row => row.components.some(id => !healthOf(row, id))) && (
        <li>
          {TICK} {t('fleet.matrix.on')}
        </li>
      )}
      {rows.some(row =>
        columns.some(
          ({ value }) => !offers(row, value) && !row.components.includes(value),
        ),
      ) && (
        <>
          <li>
            <span className={classes.off} /> {t('fleet.matrix.off')}
          </li>
          <li>
            {NOT_OFFERED} {t('fleet.matrix.notOffered')}
          </li>
        </>
      )}
    </ul>
  );
}
