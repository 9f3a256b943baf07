import { clamp } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';

export type WaitOptions = {
  timeoutMs?: number;
  /** By default it grows with the wait, as a probe can cost a server more than the work that it waits for. */
  intervalMs?: number;
  /** Ends the wait early, with the signal's reason. */
  signal?: AbortSignal;
};

/** Polls until `probe` returns something truthy. A probe that throws is tried again. */
export async function waitFor<T>(
  what: string,
  probe: () => Promise<T | false | undefined>,
  { timeoutMs = 30_000, intervalMs, signal }: WaitOptions = {},
): Promise<T> {
  const start = Date.now();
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
    await sleep(intervalMs ?? clamp((Date.now() - start) / 5, 50, 400));
  } while (Date.now() < start + timeoutMs);
  throw new Error(`Waited ${timeoutMs / 1000} s for ${what}.${lastFailure}`);
}
