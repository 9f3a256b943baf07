import {
  type ResourceRef,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { digestOf } from '../../digestOf';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { waitAtMost } from '../../waitAtMost';

/** Far below any gateway's time-out. The answer also tells the client that nothing hangs. */
const HOLD_MS = 5_000;
/** The fleet does not announce an outage, or a file's history. */
const RECHECK_MS = 1_000;

/**
 * Holds a request until its answer differs from the one that the client has.
 * A version is a digest of that answer, so any replica can take the next request.
 */
export class LongPolls {
  stopped = false;

  private readonly replica = randomBytes(4).toString('hex');
  private readonly changes = new EventEmitter().setMaxListeners(0);

  constructor(fleet: Pick<FleetIndex, 'subscribe'>) {
    fleet.subscribe(refs =>
      refs.forEach(ref => this.changes.emit(formatResourceRef(ref))),
    );
  }

  versionOf(answer: object): string {
    return `${this.replica}-${digestOf(answer)}`;
  }

  /** @param read - gives the present answer. What it throws ends the wait. */
  async hold(
    ref: ResourceRef,
    version: string,
    read: () => object,
  ): Promise<void> {
    const [replica, digest] = version.split('-');
    const deadline = Date.now() + HOLD_MS;
    // Another replica may be ahead of this one. Answering at once would show the
    // older state, and send the client back and forth between the two without a pause.
    let waiting = digestOf(read()) === digest || replica !== this.replica;
    while (waiting && !this.stopped && Date.now() < deadline) {
      await this.nextChange(ref, Math.min(RECHECK_MS, deadline - Date.now()));
      waiting = digestOf(read()) === digest;
    }
  }

  /** A server does not stop while it has requests open. */
  stop(): void {
    this.stopped = true;
    this.changes.eventNames().forEach(name => this.changes.emit(name));
  }

  private async nextChange(ref: ResourceRef, atMostMs: number): Promise<void> {
    const name = formatResourceRef(ref);
    let wake = (): void => undefined;
    const changed = new Promise<void>(resolve => (wake = resolve));
    this.changes.on(name, wake);
    await waitAtMost(atMostMs, changed);
    this.changes.off(name, wake);
  }
}
