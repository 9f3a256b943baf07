import { asksArgoCd } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Box from '@material-ui/core/Box';
import { Notice } from '../components/Notice';
import { useTranslation } from '../translation/useTranslation';
import type { FleetQuery } from './useFleetQuery';
import { formatNumber } from './words';

type Props = { count: number; query: FleetQuery };

/** Says that Argo CD is not read, wherever the page would otherwise seem to know. */
export function UncheckedNotice({ count, query }: Props): JSX.Element | null {
  const t = useTranslation();
  const asked = asksArgoCd(query.filter);
  if (!count || !(asked || query.view === 'components')) {
    return null;
  }
  return (
    <Box px={2} pb={2}>
      <Notice
        severity={asked ? 'warning' : 'info'}
        title={t('fleet.unchecked.title', {
          count,
          number: formatNumber(count),
        })}
      >
        {t('fleet.unchecked.text')} {asked && t('fleet.unchecked.filter')}
      </Notice>
    </Box>
  );
}
