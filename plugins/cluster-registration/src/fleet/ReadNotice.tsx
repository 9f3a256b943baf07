import { isSessionExpired } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Button from '@material-ui/core/Button';
import type { BackendQuery } from '../api/useBackendQuery';
import { Age } from '../components/Age';
import { Notice } from '../components/Notice';
import { SessionNotice } from '../components/SessionNotice';
import { useTranslation } from '../translation/useTranslation';

/** Says why the backend's answer is missing or old. */
export function ReadNotice({
  read: { error, readAt },
  onClear,
}: {
  read: BackendQuery<unknown>;
  onClear?(): void;
}): JSX.Element | null {
  const t = useTranslation();
  if (!error) {
    return null;
  }
  if (error.name === 'InputError') {
    return (
      <Notice severity="error" title={t('fleet.problem.badLink')}>
        <p>{error.message}</p>
        <Button variant="outlined" size="small" onClick={onClear}>
          {t('fleet.filter.clear')}
        </Button>
      </Notice>
    );
  }
  const age =
    readAt && t('fleet.problem.lastUpdated', { age: <Age at={readAt} /> });
  if (isSessionExpired(error)) {
    return <SessionNotice>{age}</SessionNotice>;
  }
  return (
    <Notice
      severity={readAt ? 'warning' : 'error'}
      title={t(readAt ? 'fleet.problem.stale' : 'fleet.problem.failed')}
      detail={error.message}
    >
      {age} {t('fleet.problem.retrying')}
    </Notice>
  );
}
