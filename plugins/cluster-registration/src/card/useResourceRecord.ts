import { useApi } from '@backstage/core-plugin-api';
import type { ResourceResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { useEffect, useState } from 'react';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { usePageVisible } from '../components/usePageVisible';

export type RecordRead = { record?: ResourceResponse; error?: Error };

const MOVING_MS = 2_000;
const SETTLED_MS = 15_000;

/** Polls the backend for what Git knows of a resource. An error keeps the last answer. */
export function useResourceRecord(resourceRef: string): RecordRead {
  const api = useApi(clusterRegistrationApiRef);
  const visible = usePageVisible();
  const [read, setRead] = useState<RecordRead>({});

  useEffect(() => {
    let active = visible;
    let timer: ReturnType<typeof setTimeout>;
    async function poll(): Promise<void> {
      const result: RecordRead = await api
        .get<ResourceResponse>(`/resources/${resourceRef}`)
        .then(
          record => ({ record }),
          error => ({ error }),
        );
      if (active) {
        setRead(({ record }) => ({ record, ...result }));
        const settled =
          result.record?.summary?.phase === 'Ready' &&
          !result.record.item?.pullRequest;
        timer = setTimeout(poll, settled ? SETTLED_MS : MOVING_MS);
      }
    }
    if (active) {
      poll();
    }
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [api, resourceRef, visible]);

  return read;
}
