/**
 * Runs `work` once at a time. Each caller gets a run that started after it
 * called, and those who arrive during a run share the next one.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (!next) {
      next = running.then(() => {
        next = undefined;
        return work();
      });
      running = next.catch(() => undefined);
    }
    return next;
  };
}
