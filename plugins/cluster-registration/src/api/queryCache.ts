import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { type Cache, SWRConfig } from 'swr';

/** Not SWR's default cache, which the app shares. */
export const queryCache: Cache = new Map();

// SWR serves a cache only while its provider is mounted, and the scaffolder gives
// a form's fields no common ancestor to hold one. So it has a root of its own.
flushSync(() =>
  createRoot(document.createElement('div')).render(
    createElement(SWRConfig, { value: { provider: () => queryCache } }),
  ),
);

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
export function retain(key: string, discard: () => void): () => void {
  readerCounts.set(key, (readerCounts.get(key) ?? 0) + 1);
  return () => {
    const others = readerCounts.get(key)! - 1;
    if (others > 0) {
      readerCounts.set(key, others);
      return;
    }
    discard();
    requests.get(key)?.abort();
    [readerCounts, requests, queryCache].forEach(each => each.delete(key));
  };
}
