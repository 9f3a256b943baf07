import { isSessionExpired } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Button from '@material-ui/core/Button';
import { Age } from '../components/Age';
import { Notice } from '../components/Notice';
import { SessionNotice } from '../components/SessionNotice';
import { useTranslation } from '../translation/useTranslation';
import type { Polled } from './usePolled';

/** Says why the backend's answer is missing or old. */
export function ReadNotice({
  polled: { error, receivedAt },
  onClear,
}: {
  polled: Polled<unknown>;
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
    receivedAt &&
    t('fleet.problem.lastUpdated', { age: <Age at={receivedAt} /> });
  if (isSessionExpired(error)) {
    return <SessionNotice>{age}</SessionNotice>;
  }
  return (
    <Notice
      severity={receivedAt ? 'warning' : 'error'}
      title={t(receivedAt ? 'fleet.problem.stale' : 'fleet.problem.failed')}
      detail={error.message}
    >
      {age} {t('fleet.problem.retrying')}
    </Notice>
  );
}
