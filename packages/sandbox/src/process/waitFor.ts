import { setTimeout as sleep } from 'node:timers/promises';

export type WaitOptions = {
  timeoutMs?: number;
  intervalMs?: number;
  /** Ends the wait early, with the signal's reason. */
  signal?: AbortSignal;
};

/** Polls until `probe` returns something truthy. A probe that throws is tried again. */
export async function waitFor<T>(
  what: string,
  probe: () => Promise<T | false | undefined>,
  { timeoutMs = 30_000, intervalMs = 50, signal }: WaitOptions = {},
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  let lastFailure = '';
  do {
    signal?.throwIfAborted();
    try {
      const result = await probe();
      if (result) {
        return result;
      }
      lastFailure = '';
    } catch (error) {
      lastFailure = ` The last attempt failed with ${error}`;
    }
    await sleep(intervalMs);
  } while (Date.now() < deadline);
  throw new Error(`Waited ${timeoutMs / 1000} s for ${what}.${lastFailure}`);
}
