// Counted in ticks, so that a stall of our own process is not taken for the host's silence.
const TICK_MS = 1_000;
const SILENT_AFTER_TICKS = 5;
const CHECK_EVERY_MS = 5_000;

/** Notices that a Git host has stopped answering, long before a call to it times out. */
export class HostLiveness {
  private askedAt = 0;
  private checking = false;
  private failed = false;

  constructor(private readonly onFailure: () => void) {}

  /** For a call that a host answers at once. */
  async watch<T>(call: Promise<T>): Promise<T> {
    this.askedAt = Date.now();
    let ticks = 0;
    const timer = setInterval(
      () => ++ticks === SILENT_AFTER_TICKS && this.fail(),
      TICK_MS,
    );
    try {
      return await call;
    } catch (error) {
      this.fail();
      throw error;
    } finally {
      clearInterval(timer);
    }
  }

  /** Makes such a call unless one was made lately, and calls `recover` if it ends a failure. */
  check(ask: () => Promise<unknown>, recover: () => Promise<void>): void {
    if (this.checking || Date.now() - this.askedAt < CHECK_EVERY_MS) {
      return;
    }
    this.checking = true;
    this.watch(ask())
      .then(() => {
        const { failed } = this;
        this.failed = false;
        return failed ? recover() : undefined;
      })
      // The poll reports a failure that lasts.
      .catch(() => undefined)
      .finally(() => (this.checking = false));
  }

  private fail(): void {
    this.failed = true;
    this.onFailure();
  }
}
