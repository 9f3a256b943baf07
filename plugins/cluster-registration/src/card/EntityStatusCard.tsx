import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { Loading, Panel } from '../components/Panel';
import { useConnectionSlot } from './connections/useConnectionSlot';
import { useTranslation } from '../translation/useTranslation';
import { BackendErrorNotice } from './BackendErrorNotice';
import { joinStatus } from './joinStatus';
import { StatusPanel } from './StatusPanel';
import { useLiveResource } from './useLiveResource';
import { useResourceRecord } from './useResourceRecord';
import { WithResourceRef } from './WithResourceRef';

function ResourceCard({ resourceRef }: { resourceRef: string }): JSX.Element {
  const t = useTranslation();
  const mayHold = useConnectionSlot();
  const {
    data: record,
    readAt = 0,
    error,
  } = useResourceRecord(resourceRef, mayHold);
  const watch = useLiveResource(mayHold ? record : undefined);
  const status =
    record &&
    joinStatus({ value: record, at: readAt }, error, watch, Date.now());
  // Ages grow, and staleness and some diagnoses depend on them.
  useInterval(useUpdate(), 1_000);

  return status ? (
    <StatusPanel record={record} status={status} />
  ) : (
    <Panel title={t('card.title')}>
      {error ? <BackendErrorNotice error={error} /> : <Loading />}
    </Panel>
  );
}

export function EntityStatusCard(): JSX.Element {
  const t = useTranslation();
  return <WithResourceRef title={t('card.title')} component={ResourceCard} />;
}
