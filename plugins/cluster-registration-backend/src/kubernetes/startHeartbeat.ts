import type { Send } from './connect';

// Counted in ticks, so that a stall of our own process is not taken for the server's silence.
const TICK_MS = 1_000;
const ASK_AFTER_TICKS = 2;
const SILENT_AFTER_TICKS = 6;

/**
 * Tells, once for each time, when an API server stops answering. A watch does not: on a
 * frozen server it looks the same as on a quiet one.
 *
 * @returns a function that stops it
 */
export function startHeartbeat(get: Send, onSilence: () => void): () => void {
  let ticks = 0;
  let asking: AbortController | undefined;

  async function ask({ signal }: AbortController): Promise<void> {
    const response = await get('/version', signal);
    await response.text();
    // A refusal is an answer, but a gateway's error is not the server's.
    if (response.status < 500) {
      ticks = 0;
    }
  }

  const timer = setInterval(() => {
    ticks++;
    if (ticks === SILENT_AFTER_TICKS) {
      onSilence();
    }
    if (ticks % SILENT_AFTER_TICKS === 0) {
      asking?.abort();
    }
    if (ticks >= ASK_AFTER_TICKS && !asking) {
      asking = new AbortController();
      ask(asking)
        .catch(() => undefined)
        .finally(() => (asking = undefined));
    }
  }, TICK_MS);
  return () => {
    clearInterval(timer);
    asking?.abort();
  };
}
