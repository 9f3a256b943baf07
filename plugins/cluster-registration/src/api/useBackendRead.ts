import { useApi } from '@backstage/core-plugin-api';
import { useCallback, useEffect, useRef, useState } from 'react';
import { usePageVisible } from '../components/usePageVisible';
import { clusterRegistrationApiRef } from './ClusterRegistrationApi';

export type BackendRead<T> = {
  /** The last answer. It outlasts an error, unless that was a refusal. */
  last?: { value: T; at: number };
  error?: Error;
};

/** Reads a route whenever `refresh` is called, one request at a time. Remount for another path. */
export function useBackendRead<T>(path: string): [BackendRead<T>, () => void] {
  const api = useApi(clusterRegistrationApiRef);
  const [read, setRead] = useState<BackendRead<T>>({});
  const busy = useRef(false);
  const refresh = useCallback(async () => {
    if (busy.current) {
      return;
    }
    busy.current = true;
    const at = Date.now();
    await api.get<T>(path).then(
      value => setRead({ last: { value, at } }),
      (error: Error) =>
        setRead(({ last }) => ({
          last: error.name === 'NotAllowedError' ? undefined : last,
          error,
        })),
    );
    busy.current = false;
  }, [api, path]);
  return [read, refresh];
}

/** Refreshes now and then, while the page is visible. */
export function usePolling(refresh: () => void, intervalMs: number): void {
  const visible = usePageVisible();
  useEffect(() => {
    if (!visible) {
      return undefined;
    }
    refresh();
    const timer = setInterval(refresh, intervalMs);
    return () => clearInterval(timer);
  }, [refresh, intervalMs, visible]);
}
