import { LinkButton } from '@backstage/core-components';
import type { FleetFilter } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { useTemplateLink } from '../../components/useTemplateLink';
import { wrappingRow } from '../../components/wrappingRow';
import { useTranslation } from '../../translation/useTranslation';
import { formatNumber } from '../words';
import type { RowSelection } from './useSelection';

const useStyles = makeStyles(theme => ({
  bar: {
    ...theme.typography.body2,
    ...wrappingRow(theme.spacing(1)),
    background: theme.palette.background.paper,
    borderTop: `2px solid ${theme.palette.primary.main}`,
    padding: theme.spacing(1.5, 2),
    // Before the rows for the keyboard, but drawn below them, so that ticking one does not move them.
    bottom: 0,
    order: 1,
    position: 'sticky',
    zIndex: 1,
    // Above Backstage's navigation for phones.
    [theme.breakpoints.down('xs')]: { bottom: 56 },
  },
  change: { marginLeft: 'auto' },
}));

export function SelectionBar({
  selection: { chosen, choose },
  matching,
  filter,
}: {
  selection: RowSelection;
  matching: number;
  filter: FleetFilter;
}): JSX.Element | null {
  const t = useTranslation();
  const classes = useStyles();
  const link = useTemplateLink();
  if (!link || chosen.length === 0) {
    return null;
  }
  const all = { number: formatNumber(matching) };
  return (
    <div className={classes.bar}>
      <strong role="status">
        {chosen === 'all'
          ? t('fleet.selection.all', all)
          : t('fleet.selection.some', { number: formatNumber(chosen.length) })}
      </strong>
      {chosen !== 'all' && chosen.length < matching && (
        <Button size="small" color="primary" onClick={() => choose('all')}>
          {t('fleet.selection.selectAll', all)}
        </Button>
      )}
      <Button size="small" onClick={() => choose([])}>
        {t('fleet.selection.clear')}
      </Button>
      <LinkButton
        className={classes.change}
        size="small"
        variant="contained"
        color="primary"
        to={link(
          'change-cluster',
          chosen === 'all' ? { filter } : { resources: chosen },
        )}
      >
        {t('fleet.selection.change')}
      </LinkButton>
    </div>
  );
}
