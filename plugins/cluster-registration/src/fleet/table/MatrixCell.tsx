import type { FleetRow } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { makeStyles } from '@material-ui/core/styles';
import CheckIcon from '@material-ui/icons/Check';
import { StateIcon } from '../../components/StateIcon';
import { wrappingRow } from '../../components/wrappingRow';
import {
  type Translate,
  useTranslation,
} from '../../translation/useTranslation';
import { healthOf } from '../healthOf';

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
  legend: {
    ...theme.typography.caption,
    ...wrappingRow(theme.spacing(2)),
    listStyle: 'none',
    margin: 0,
    padding: theme.spacing(0, 2, 1.5),
    '& li': wrappingRow(theme.spacing(0.5)),
  },
}));

const TICK = <CheckIcon fontSize="small" color="action" />;

type MatrixCellProps = {
  row: FleetRow;
  id: string;
  stale: boolean;
  // As props, because a hook in each of a thousand cells is slow.
  classes: ReturnType<typeof useMatrixCellStyles>;
  t: Translate;
};

/** One component on one cluster. */
export function MatrixCell({
  row,
  id,
  stale,
  classes,
  t,
}: MatrixCellProps): JSX.Element {
  const health = healthOf(row, id);
  if (!health) {
    const on = row.components.includes(id);
    return (
      <span
        role="img"
        aria-label={t(on ? 'fleet.matrix.on' : 'fleet.matrix.off')}
        className={on ? classes.mark : classes.off}
      >
        {on && TICK}
      </span>
    );
  }
  const { state, version, message } = health;
  const word = t(`state.${state}`);
  const shown = stale ? t('fleet.row.stalePhase', { phase: word }) : word;
  const label = [shown, version, message].filter(Boolean).join(' · ');
  return (
    <span role="img" aria-label={label} title={label} className={classes.mark}>
      <StateIcon state={state} muted={stale} />
      {state !== 'Healthy' && <strong>{word}</strong>}
      <span className={classes.version}>{version}</span>
    </span>
  );
}

/** Explains the marks that have no word in their cell. */
export function MatrixLegend({ rows }: { rows: FleetRow[] }): JSX.Element {
  const t = useTranslation();
  return (
    <ul
      className={useMatrixCellStyles().legend}
      aria-label={t('fleet.matrix.legend')}
    >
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
    </ul>
  );
}
