const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;

/** Works on one key at a time, each queued at most once, and retries failures with backoff. */
export class WorkQueue {
  private readonly waiting = new Set<string>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly failures = new Map<string, number>();
  private draining?: Promise<void>;
  private stopped = false;

  constructor(
    private readonly work: (key: string) => Promise<void>,
    private readonly onError: (key: string, error: unknown) => void,
  ) {}

  add(key: string): void {
    if (!this.stopped) {
      this.waiting.add(key);
      this.draining ??= this.drain();
    }
  }

  addAfter(key: string, delayMs: number): void {
    this.cancelTimer(key);
    if (!this.stopped) {
      this.timers.set(
        key,
        setTimeout(() => this.add(key), delayMs),
      );
    }
  }

  /** Resolves when the work in hand is over. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.waiting.clear();
    this.timers.forEach(timer => clearTimeout(timer));
    await this.draining;
  }

  private async drain(): Promise<void> {
    // Yields, so that `draining` is set before any work can call `add`.
    await Promise.resolve();
    // Iterating a Set also visits what is added on the way.
    for (const key of this.waiting) {
      this.waiting.delete(key);
      this.cancelTimer(key);
      try {
        await this.work(key);
        this.failures.delete(key);
      } catch (error) {
        const before = this.failures.get(key) ?? 0;
        this.failures.set(key, before + 1);
        this.onError(key, error);
        const delayMs = FIRST_RETRY_MS * 2 ** before;
        this.addAfter(key, Math.min(delayMs, LONGEST_RETRY_MS));
      }
    }
    this.draining = undefined;
  }

  private cancelTimer(key: string): void {
    clearTimeout(this.timers.get(key));
    this.timers.delete(key);
  }
}
