import type { ReactNode } from 'react';
import type { BackendRead } from '../../api/useBackendRead';
import { BackendErrorNotice } from '../BackendErrorNotice';
import { Age } from '../../components/Age';
import { Loading, Panel } from '../../components/Panel';
import { useTranslation } from '../../translation/useTranslation';

type ReadPanelProps<T> = {
  title: string;
  read: BackendRead<T>;
  children(value: T): ReactNode;
};

/** Shows the backend's last answer, and its age once reading fails. */
export function ReadPanel<T>({
  title,
  read: { last, error },
  children,
}: ReadPanelProps<T>): JSX.Element {
  const t = useTranslation();
  return (
    <Panel title={title}>
      {error && <BackendErrorNotice error={error} />}
      {error && last && (
        <strong>{t('card.stale', { age: <Age at={last.at} /> })}</strong>
      )}
      {last ? children(last.value) : !error && <Loading />}
    </Panel>
  );
}
