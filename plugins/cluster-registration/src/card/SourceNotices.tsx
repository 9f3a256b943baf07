import {
  type ReadFailure,
  isSessionExpired,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import CloudOffIcon from '@material-ui/icons/CloudOff';
import ExtensionIcon from '@material-ui/icons/Extension';
import LockIcon from '@material-ui/icons/Lock';
import VpnKeyIcon from '@material-ui/icons/VpnKey';
import { Age } from '../components/Age';
import { Notice } from '../components/Notice';
import { SessionNotice } from '../components/SessionNotice';
import { useTranslation } from '../translation/useTranslation';
import { BackendErrorNotice } from './BackendErrorNotice';
import type { JoinedStatus } from './joinStatus';

const ICONS: Record<ReadFailure['reason'], JSX.Element | undefined> = {
  forbidden: <LockIcon fontSize="inherit" />,
  unauthenticated: <VpnKeyIcon fontSize="inherit" />,
  'not-installed': <ExtensionIcon fontSize="inherit" />,
  'unknown-cluster': undefined,
  'portal-unreachable': <CloudOffIcon fontSize="inherit" />,
  unreachable: <CloudOffIcon fontSize="inherit" />,
};

/** Says which source cannot be read, and what that means for the rest of the card. */
export function SourceNotices(status: JoinedStatus): JSX.Element {
  const t = useTranslation();
  const { failure, fromBackend, backendError, gitIsStale, staleSince } = status;
  const age = staleSince !== undefined && (
    <strong>{t('card.stale', { age: <Age at={staleSince} /> })}</strong>
  );
  // Without a session nothing is known of the sources.
  if (
    failure?.sessionExpired ||
    (backendError && isSessionExpired(backendError))
  ) {
    return (
      <>
        <SessionNotice />
        {age}
      </>
    );
  }
  return (
    <>
      {failure && (
        <Notice
          severity={fromBackend ? 'warning' : 'error'}
          icon={ICONS[failure.reason]}
          title={t(`card.failure.${failure.reason}.title`)}
          detail={failure.message}
        >
          {t(`card.failure.${failure.reason}.text`)}{' '}
          {fromBackend && t('card.fromBackend')}
        </Notice>
      )}
      {backendError && !failure && <BackendErrorNotice error={backendError} />}
      {gitIsStale && (
        <Notice severity="warning" title={t('card.gitStale.title')}>
          {t('card.gitStale.text')}
        </Notice>
      )}
      {age}
    </>
  );
}
