import { useState } from 'react';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import useUpdateEffect from 'react-use/esm/useUpdateEffect';
import { useBackendQuery } from '../api/useBackendQuery';
import { Loading, Panel } from '../components/Panel';
import { usePageVisible } from '../components/usePageVisible';
import { useConnectionSlot } from './connections/useConnectionSlot';
import { useTranslation } from '../translation/useTranslation';
import { BackendErrorNotice } from './BackendErrorNotice';
import { joinStatus } from './joinStatus';
import { StatusPanel } from './StatusPanel';
import { useLiveResource } from './useLiveResource';
import { WithResourceRef } from './WithResourceRef';

const MOVING_MS = 2_000;
const SETTLED_MS = 5_000;

function ResourceCard({ resourceRef }: { resourceRef: string }): JSX.Element {
  const t = useTranslation();
  const [settled, setSettled] = useState(false);
  const query = useBackendQuery(
    ['resource', resourceRef],
    (api, signal) => api.getResource(resourceRef, signal),
    { pollMs: settled ? SETTLED_MS : MOVING_MS },
  );
  const { data: record, readAt = 0, error } = query;
  const watch = useLiveResource(useConnectionSlot() ? record : undefined);
  const status =
    record &&
    joinStatus({ value: record, at: readAt }, error, watch, Date.now());
  if (settled !== Boolean(status?.settled)) {
    setSettled(!settled);
  }
  // The watch is first to see a change, and the backend has the evidence for it.
  const visible = usePageVisible();
  useUpdateEffect(() => (visible ? query.refresh() : undefined), [settled]);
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
