import { RESOURCE_ANNOTATION } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { isSessionExpired } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Notice } from '../components/Notice';
import { SessionNotice } from '../components/SessionNotice';
import { useTranslation } from '../translation/useTranslation';

const BY_NAME: Record<string, 'notAllowed' | 'notServed' | undefined> = {
  NotAllowedError: 'notAllowed',
  NotFoundError: 'notServed',
  InputError: 'notServed',
};

export function BackendErrorNotice({ error }: { error: Error }): JSX.Element {
  const t = useTranslation();
  if (isSessionExpired(error)) {
    return <SessionNotice />;
  }
  const kind = BY_NAME[error.name] ?? 'noAnswer';
  return (
    <Notice
      severity={kind === 'notAllowed' ? 'warning' : 'error'}
      title={t(`card.${kind}.title`)}
      detail={error.message}
    >
      {kind === 'notServed'
        ? t('card.notServed.text', { annotation: RESOURCE_ANNOTATION })
        : t(`card.${kind}.text`)}
    </Notice>
  );
}
