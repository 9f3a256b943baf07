import { LinkButton } from '@backstage/core-components';
import HealingIcon from '@material-ui/icons/Healing';
import { useEffect } from 'react';
import { useBackendRead } from '../../api/useBackendRead';
import { useTranslation } from '../../translation/useTranslation';

/** Leads from the fleet page to the doctor, for those who may run it. */
export function DoctorLink(): JSX.Element | null {
  const t = useTranslation();
  const [{ last }, read] = useBackendRead<{ allowed: boolean }>(
    '/doctor/access',
  );
  useEffect(() => {
    read();
  }, [read]);
  return last?.value.allowed ? (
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
