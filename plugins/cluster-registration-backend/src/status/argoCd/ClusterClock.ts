import type {
  ApplicationSet,
  ArgoCdCause,
  ArgoCdCluster,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { keyOf } from '../../indexes/argoCd/Application';
import type { ApplicationNode } from '../../indexes/argoCd/ApplicationGraph';
import { shortHash } from '../../indexes/argoCd/hashLines';
import type { Concern } from './describeTree';

/** A change to what a set reads, and the specs that its Applications had then. */
type Change = { inputs: number; specs?: number; since?: number };

/** These take a whole map, so they read keys that they do not name. */
const READS_ALL = /\b(range|with|toJson|toYaml)\b|:=/;

function inputsOf(
  { reads, readsServer }: ApplicationSet,
  { labels, annotations, address }: ArgoCdCluster,
): number {
  const all = READS_ALL.test(reads);
  const read = [labels, annotations].map(entries =>
    Object.entries(entries).filter(([key]) => all || reads.includes(key)),
  );
  return shortHash([read, readsServer && address]);
}

/** Remembers since when things have been as they are on one cluster. Times are in milliseconds since 1970. */
export class ClusterClock {
  /** When one of its components was last seen on its way, or the registration itself. */
  busyAt = 0;

  private version?: string;
  private applied = false;
  private busy = false;
  private isNewVersion = false;
  /** Stands for the time of the last change, at the first look only. */
  private recordedAt?: number;
  private now = 0;
  private changes?: Map<string, Change>;
  private troubles?: Map<string, { cause: ArgoCdCause; since: number }>;

  /** Whether anything was wrong at the last look. */
  get troubled(): boolean {
    return Boolean(this.troubles);
  }

  /**
   * Starts a look.
   *
   * @param appliedAt - when the registration came into effect, if it is
   */
  begin(version: string, appliedAt: number | undefined, now: number): void {
    const isFirst = this.version === undefined;
    this.now = now;
    this.recordedAt =
      isFirst && appliedAt ? Math.min(appliedAt, now) : undefined;
    this.isNewVersion = version !== this.version;
    // A change may be the cure, so Argo CD gets its time anew.
    if (!isFirst && (this.isNewVersion || !this.applied)) {
      this.troubles?.forEach(
        ({ cause }, id, all) => cause === 'removing' || all.delete(id),
      );
      this.busyAt = now;
    }
    this.version = version;
    this.applied = appliedAt !== undefined;
  }

  noteBusy(busy: boolean): void {
    this.busyAt = busy || this.busy ? this.now : this.busyAt;
    this.busy = busy;
  }

  /** Since when a set's Applications have stayed as they were, although what it reads has changed. */
  unansweredSince(
    set: ApplicationSet,
    cluster: ArgoCdCluster,
    trees: ApplicationNode[],
  ): number | undefined {
    const inputs = inputsOf(set, cluster);
    const specs = shortHash(trees.map(each => each.application?.specHash));
    const known = (this.changes ??= new Map()).get(keyOf(set));
    // A set that is new to a cluster that has not changed made its Applications from what is there.
    const isAnswered = !this.isNewVersion && trees.length > 0;
    let change: Change = known ?? {
      inputs,
      specs: isAnswered ? undefined : specs,
    };
    if (change.inputs !== inputs) {
      // The operator reports an address only after it is on the Secret, and Argo CD may be quicker.
      const isSame = !this.isNewVersion && change.since === undefined;
      change = { inputs, specs: (isSame ? change.specs : undefined) ?? specs };
    }
    if (this.applied && change.specs !== undefined) {
      change =
        change.specs === specs
          ? { ...change, since: change.since ?? this.recordedAt ?? this.now }
          : { inputs };
    }
    this.changes.set(keyOf(set), change);
    return change.specs === undefined ? undefined : (change.since ?? this.now);
  }

  /** For a set that does not select the cluster: if it does again, that is a change. */
  forget(set: ApplicationSet): void {
    this.changes?.delete(keyOf(set));
  }

  /** Takes all that is wrong now, and adds since when it has had that cause. */
  time<T extends { id: string; concern: Concern }>(
    all: T[],
  ): (T & { since: number })[] {
    const timed = all.map(each => {
      const { cause, since: reported = '' } = each.concern;
      const known = this.troubles?.get(each.id);
      const start = this.recordedAt
        ? Math.max(
            cause === 'removing' && reported ? 0 : this.recordedAt,
            Date.parse(reported) || 0,
          )
        : this.now;
      const since = known?.cause === cause ? known.since : start;
      return { ...each, since: Math.min(since, this.now) };
    });
    this.troubles = timed.length
      ? new Map(
          timed.map(({ id, concern: { cause }, since }) => [
            id,
            { cause, since },
          ]),
        )
      : undefined;
    return timed;
  }
}
