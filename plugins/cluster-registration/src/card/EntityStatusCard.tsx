import type { ResourceResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { useBackendRead, usePolling } from '../api/useBackendRead';
import { Loading, Panel } from '../components/Panel';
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
  const [{ last, error }, refresh] = useBackendRead<ResourceResponse>(
    `/resources/${resourceRef}`,
  );
  const watch = useLiveResource(useConnectionSlot() ? last?.value : undefined);
  const status = last && joinStatus(last, error, watch, Date.now());
  usePolling(refresh, status?.settled ? SETTLED_MS : MOVING_MS);
  // Ages grow, and staleness and some diagnoses depend on them.
  useInterval(useUpdate(), 1_000);

  return status ? (
    <StatusPanel record={last.value} status={status} />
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
