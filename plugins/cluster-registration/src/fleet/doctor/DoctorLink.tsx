import { LinkButton } from '@backstage/core-components';
import HealingIcon from '@material-ui/icons/Healing';
import { useBackendQuery } from '../../api/useBackendQuery';
import { useTranslation } from '../../translation/useTranslation';

/** Leads from the fleet page to the doctor, for those who may run it. */
export function DoctorLink(): JSX.Element | null {
  const t = useTranslation();
  const { data } = useBackendQuery(['doctor access'], (api, signal) =>
    api.getDoctorAccess(signal),
  );
  return data?.allowed ? (
    <LinkButton
      to="doctor"
      variant="outlined"
      color="primary"
      startIcon={<HealingIcon />}
    >
      {t('doctor.title')}
    </LinkButton>
  ) : null;
}
