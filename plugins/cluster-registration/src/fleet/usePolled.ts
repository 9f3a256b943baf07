import { useApi } from '@backstage/core-plugin-api';
import isEqual from 'lodash/isEqual';
import { useEffect, useState } from 'react';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';
import { usePageVisible } from '../components/usePageVisible';

export type Polled<T> = {
  data?: T;
  receivedAt?: number;
  /** Why the last attempt failed. Any data is then from before it. */
  error?: Error;
  /** Whether the data answers an earlier path, while the present one is on its way. */
  superseded: boolean;
};

type State<T> = Omit<Polled<T>, 'superseded'> & { path?: string };

const INTERVAL_MS = 2_000;
const PATIENCE_MS = 10_000;
// What the caller may no longer read must not stay on the page.
const REFUSALS = ['NotAllowedError', 'InputError'];

/** Keeps a route's answer current. It holds no connection between two reads, and a hidden tab reads only once. */
export function usePolled<T>(path: string): Polled<T> {
  const api = useApi(clusterRegistrationApiRef);
  const visible = usePageVisible();
  const [state, setState] = useState<State<T>>({});

  useEffect(() => {
    const stop = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function poll(): Promise<void> {
      const signal = AbortSignal.any([
        stop.signal,
        AbortSignal.timeout(PATIENCE_MS),
      ]);
      const next = await api.get<T>(path, signal).then(
        data =>
          (old: State<T>): State<T> => ({
            path,
            data: isEqual(old.data, data) ? old.data : data,
            receivedAt: Date.now(),
          }),
        (error: Error) =>
          (old: State<T>): State<T> =>
            old.path === path && !REFUSALS.includes(error.name)
              ? { ...old, error }
              : { path, error },
      );
      if (!stop.signal.aborted) {
        setState(next);
        timer = visible ? setTimeout(poll, INTERVAL_MS) : undefined;
      }
    }
    poll();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [api, path, visible]);

  const superseded = state.path !== path;
  return { ...state, error: superseded ? undefined : state.error, superseded };
}
