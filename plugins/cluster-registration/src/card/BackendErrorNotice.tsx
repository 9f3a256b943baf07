import { RESOURCE_ANNOTATION } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { Notice } from '../components/Notice';
import { useTranslation } from '../translation/useTranslation';

const BY_NAME: Record<string, 'notAllowed' | 'notServed' | undefined> = {
  NotAllowedError: 'notAllowed',
  NotFoundError: 'notServed',
  InputError: 'notServed',
};

export function BackendErrorNotice({ error }: { error: Error }): JSX.Element {
  const t = useTranslation();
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
