import type {
  Observations,
  Probe,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual } from 'lodash';
import type { Answer } from '../../kubernetes/Sources';

/** Nothing while its source has yet to answer. */
function reportOf(
  probe: Probe,
  answer: Answer,
  before: Observations | undefined,
): Observations | undefined {
  if (answer.outcome === 'not-configured') {
    return {};
  }
  if (answer.outcome === 'failed') {
    // The rights to look are optional.
    return before ?? (answer.status === 403 ? {} : undefined);
  }
  // An API server that is starting denies its kinds for a moment.
  if (answer.unserved && before) {
    return before;
  }
  try {
    return probe.observe(answer.body);
  } catch {
    // An answer of another shape tells as little as none.
    return before;
  }
}

/** What the probes of one resource last saw. A read that fails leaves what was seen before. */
export class ProbeReports {
  /** With `unread`, the source of a probe that has long failed without ever reporting. */
  seen?: Observations;
  /** Whether every probe has reported. */
  complete = false;

  private byRead = new Map<string, Observations>();
  private unreadSince?: number;

  /** @param version - of the live resource that they are about */
  constructor(readonly version: string) {}

  /** Returns whether anything changed. */
  take(probes: Probe[], answers: Answer[], patienceMs: number): boolean {
    const before = [this.seen, this.complete];
    const byRead = new Map<string, Observations>();
    let unread: string | undefined;
    for (const [index, probe] of probes.entries()) {
      const { source, path } = probe.read;
      const key = `${source} ${path}`;
      const report = reportOf(probe, answers[index], this.byRead.get(key));
      if (report) {
        byRead.set(key, report);
      } else {
        unread ??= source;
      }
    }
    const since = this.unreadSince ?? Date.now();
    const lasts = this.seen?.unread || Date.now() - since >= patienceMs;
    this.byRead = byRead;
    this.unreadSince = unread ? since : undefined;
    this.complete = !unread;
    this.seen = Object.assign(
      {},
      ...byRead.values(),
      unread && lasts ? { unread } : {},
    );
    return !isEqual(before, [this.seen, this.complete]);
  }

  /** An outage of the cluster does not count against a probe. */
  skipRound(): void {
    this.unreadSince = undefined;
  }
}
