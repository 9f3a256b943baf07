import type { Cache } from 'swr';

// The cache is the app's, which may use SWR too, and even keep it across page loads.
const PREFIX = `cluster-registration:${Math.random()}:`;

export function cacheKey(key: unknown[]): string {
  return PREFIX + JSON.stringify(key);
}

const readerCounts = new Map<string, number>();
const requests = new Map<string, AbortController>();

/** The signal for a key's next request. Its earlier one is aborted. */
export function startRequest(key: string): AbortSignal {
  requests.get(key)?.abort();
  const request = new AbortController();
  requests.set(key, request);
  return request.signal;
}

/**
 * Counts a reader of the key. SWR evicts nothing, so the last reader to leave
 * does, and no answer is left for a later visit or the next user.
 *
 * @param discard - makes SWR ignore the key's request in flight
 * @returns what the reader calls when it leaves
 */
export function retain(
  cache: Cache,
  key: string,
  discard: () => void,
): () => void {
  readerCounts.set(key, (readerCounts.get(key) ?? 0) + 1);
  return () => {
    const others = readerCounts.get(key)! - 1;
    if (others > 0) {
      readerCounts.set(key, others);
      return;
    }
    discard();
    requests.get(key)?.abort();
    [readerCounts, requests, cache].forEach(each => each.delete(key));
  };
}
