import type { ReactNode } from 'react';
import type { BackendQuery } from '../../api/useBackendQuery';
import { BackendErrorNotice } from '../BackendErrorNotice';
import { Age } from '../../components/Age';
import { Loading, Panel } from '../../components/Panel';
import { useTranslation } from '../../translation/useTranslation';

type ReadPanelProps<T> = {
  title: string;
  read: BackendQuery<T>;
  children(value: T): ReactNode;
};

/** Shows the backend's last answer, and its age once reading fails. */
export function ReadPanel<T>({
  title,
  read: { data, readAt, error },
  children,
}: ReadPanelProps<T>): JSX.Element {
  const t = useTranslation();
  return (
    <Panel title={title}>
      {error && <BackendErrorNotice error={error} />}
      {error && readAt && (
        <strong>{t('card.stale', { age: <Age at={readAt} /> })}</strong>
      )}
      {data ? children(data) : !error && <Loading />}
    </Panel>
  );
}
