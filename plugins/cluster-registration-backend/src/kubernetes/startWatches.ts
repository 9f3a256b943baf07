import { setMaxListeners } from 'node:events';

/** @returns a function that aborts the signal, and waits for the watches to end */
export function startWatches(
  watch: (signal: AbortSignal) => Promise<void>[],
): () => Promise<void> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const running = watch(controller.signal);
  return async () => {
    controller.abort();
    await Promise.all(running);
  };
}
