import type { Cache } from 'swr';
import { initCache } from 'swr/_internal';

// Not SWR's default cache, which the app shares. Not a provider's either: the
// scaffolder gives a form's fields no common ancestor that could hold one.
export const queryCache: Cache = new Map();
const [, mutate] = initCache(queryCache)!;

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
 * @returns what the reader calls when it leaves
 */
export function retain(key: string): () => void {
  readerCounts.set(key, (readerCounts.get(key) ?? 0) + 1);
  return () => {
    const others = readerCounts.get(key)! - 1;
    if (others > 0) {
      readerCounts.set(key, others);
      return;
    }
    // Without a reader this sends nothing, and makes SWR discard what is in flight.
    mutate(key);
    requests.get(key)?.abort();
    [readerCounts, requests, queryCache].forEach(each => each.delete(key));
  };
}
