/** Waits, but no longer than until the signal aborts. Browsers have no `timers/promises`. */
export function pause(
  milliseconds: number,
  signal: AbortSignal,
): Promise<void> {
  return new Promise(resolve => {
    const timer = setTimeout(finish, signal.aborted ? 0 : milliseconds);
    function finish(): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', finish);
      resolve();
    }
    signal.addEventListener('abort', finish);
  });
}

/** Runs a request with a signal that aborts at the deadline, with `outer`, or once it is over. */
export async function withDeadline<T>(
  milliseconds: number,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const inner = new AbortController();
  const abort = (): void => inner.abort(new Error('No answer came in time.'));
  const timer = setTimeout(abort, outer.aborted ? 0 : milliseconds);
  // Timers stand still while a laptop sleeps, and its connections die unnoticed.
  const deadline = Date.now() + milliseconds;
  const clock = setInterval(() => Date.now() > deadline && abort(), 1_000);
  outer.addEventListener('abort', abort);
  try {
    return await work(inner.signal);
  } finally {
    clearTimeout(timer);
    clearInterval(clock);
    outer.removeEventListener('abort', abort);
    abort();
  }
}
