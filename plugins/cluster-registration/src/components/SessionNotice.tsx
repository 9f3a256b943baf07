import VpnKeyIcon from '@material-ui/icons/VpnKey';
import type { ReactNode } from 'react';
import { useTranslation } from '../translation/useTranslation';
import { Notice } from './Notice';

export function SessionNotice({
  children,
}: {
  children?: ReactNode;
}): JSX.Element {
  const t = useTranslation();
  return (
    <Notice
      severity="warning"
      icon={<VpnKeyIcon fontSize="inherit" />}
      title={t('session.title')}
    >
      {t('session.text')} {children}
    </Notice>
  );
}
