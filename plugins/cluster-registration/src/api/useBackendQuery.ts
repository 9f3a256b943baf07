import { useApi } from '@backstage/core-plugin-api';
import { useCallback, useLayoutEffect } from 'react';
import useSWR, { SWRConfig, type SWRConfiguration, useSWRConfig } from 'swr';
import {
  type ClusterRegistrationApi,
  clusterRegistrationApiRef,
} from './ClusterRegistrationApi';
import { cacheKey, retain, startRequest } from './queryCache';

// A failure is cached as a value, because SWR stops polling at an error, and
// keeps the data through every kind of it.
type QueryResult<T> = {
  /** The last answer. It outlasts an error, unless that was a refusal. */
  data?: T;
  /** When `data` was asked for. */
  readAt?: number;
  /** Why the last request failed. */
  error?: Error;
};

export type BackendQuery<T> = QueryResult<T> & {
  /** Whether this key has no result yet. Any `data` then answers an earlier key. */
  loading: boolean;
  /** `data`, if it answers this key and the last request succeeded. */
  current?: T;
  refresh(): void;
};

type QueryOptions<T> = {
  /** Reads again this long after each result, while the tab is visible. 0 for never. */
  pollMs?: number | ((result: QueryResult<T>) => number);
  /** Sends a request only if the key stays the same for this long. */
  debounceMs?: number;
  timeoutMs?: number;
  /** Reads again when the tab gets the focus, as a query that polls does. */
  onFocus?: boolean;
};

// What the caller may no longer read must not stay on the page.
const REFUSALS = ['NotAllowedError', 'InputError'];

const RETRY_MS = 3_000;

/** As `pollMs`: tries again after each failure that may pass. */
export function untilAnswered({ error }: QueryResult<unknown>): number {
  return error && ![...REFUSALS, 'NotFoundError'].includes(error.name)
    ? RETRY_MS
    : 0;
}

const { cache: _cache, mutate: _mutate, ...DEFAULTS } = SWRConfig.defaultValue;

const SWR_OPTIONS = {
  // A hook inherits from the app's SWRConfig whatever it does not set.
  ...(DEFAULTS as SWRConfiguration),
  fallbackData: undefined,
  revalidateOnMount: true,
  suspense: false,
  refreshWhenHidden: false,
  keepPreviousData: true,
  dedupingInterval: 0,
  focusThrottleInterval: 0,
  revalidateOnReconnect: false,
  // Only a request that fails marks the data as stale.
  refreshWhenOffline: true,
  // The deep comparison takes all errors for equal.
  compare: Object.is,
};

/**
 * Reads from the backend. Components that are mounted with the same key share
 * the request and its result, which is forgotten when the last of them leaves.
 *
 * @param key - a name, and every value that `load` depends on, as JSON
 */
export function useBackendQuery<T>(
  key: [name: string, ...values: unknown[]],
  load: (
    api: ClusterRegistrationApi,
    signal: AbortSignal,
    last: QueryResult<T>,
  ) => Promise<T>,
  { pollMs = 0, debounceMs, timeoutMs, onFocus = false }: QueryOptions<T> = {},
): BackendQuery<T> {
  const api = useApi(clusterRegistrationApiRef);
  const { cache } = useSWRConfig();
  const id = cacheKey(key);

  async function fetcher(asked: string): Promise<QueryResult<T> | undefined> {
    const last: QueryResult<T> | undefined = cache.get(asked)?.data;
    // SWR can defer a request by a frame, and then calls the next key's fetcher.
    if (asked !== id) {
      return last;
    }
    const signal = startRequest(id);
    if (debounceMs) {
      await new Promise(resolve => setTimeout(resolve, debounceMs));
    }
    const readAt = Date.now();
    try {
      signal.throwIfAborted();
      const data = await load(
        api,
        timeoutMs
          ? AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)])
          : signal,
        last ?? {},
      );
      // An equal answer keeps its identity, so that what is memoized on it stays.
      const same = SWRConfig.defaultValue.compare(last?.data, data);
      return { data: same ? last?.data : data, readAt };
    } catch (caught) {
      // Browsers word a time-out as "signal timed out".
      const error =
        (caught as Error).name === 'TimeoutError'
          ? new Error('The portal did not answer in time.')
          : (caught as Error);
      return REFUSALS.includes(error.name) ? { error } : { ...last, error };
    }
  }

  const own: QueryResult<T> | undefined = cache.get(id)?.data;
  // SWR would call a function once, and never again after a 0.
  const refreshInterval =
    typeof pollMs === 'function' ? pollMs(own ?? {}) : pollMs;
  const { data: latest, mutate } = useSWR(id, fetcher, {
    ...SWR_OPTIONS,
    refreshInterval,
    revalidateOnFocus: onFocus || refreshInterval > 0,
  });
  // It rejects only once the app's cache provider has been unmounted.
  const refresh = useCallback(() => void mutate().catch(() => {}), [mutate]);
  // After useSWR, so that it has unsubscribed by the time that this cleans up.
  // A refresh then sends nothing, and only discards what is in flight.
  useLayoutEffect(() => retain(cache, id, refresh), [cache, id, refresh]);

  return {
    data: latest?.data,
    readAt: latest?.readAt,
    error: own?.error,
    loading: !own,
    current: own?.error ? undefined : own?.data,
    refresh,
  };
}
