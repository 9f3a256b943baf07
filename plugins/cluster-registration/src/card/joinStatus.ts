import {
  type ReadFailure,
  type ResourceResponse,
  type Summary,
  type TimelineStep,
  summarize,
  timeline,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type LiveRead, WATCH_SECONDS } from './useLiveResource';

/** Older than any watch or poll leaves it, as after a sleep or while a request hangs. */
const STALE_AFTER_MS = 2 * WATCH_SECONDS * 1000;

const UNREACHABLE: ReadFailure = { reason: 'unreachable', message: '' };

export type JoinedStatus = {
  /** Absent if the resource is nowhere, or its state is not known. */
  summary?: Summary;
  steps?: TimelineStep[];
  /** Whether every source was read, and none has it. */
  absent: boolean;
  /** When the summary was last known to be right, if it no longer is. */
  staleSince?: number;
  /** Why the cluster cannot be read. */
  failure?: ReadFailure;
  /** Whether the backend stands in for a watch that fails. */
  fromBackend: boolean;
  backendError?: Error;
  gitIsStale: boolean;
};

/** The backend's copy of the resource, in the terms of a watch. */
function backendRead(record: ResourceResponse, at: number): LiveRead {
  const resource = record.live;
  if (!record.unreachable.includes('kubernetes')) {
    return { known: { resource, at } };
  }
  return {
    known: record.staleSince
      ? { resource, at: Date.parse(record.staleSince) }
      : undefined,
    failure: UNREACHABLE,
  };
}

/** Joins what Git says, from the backend, with what the cluster says: from the watch, or else from the backend too. */
export function joinStatus(
  { value: record, at }: { value: ResourceResponse; at: number },
  backendError: Error | undefined,
  watch: LiveRead,
  now: number,
): JoinedStatus {
  const { evidence, statusRules, origin } = record;
  const { known, failure: ownFailure } = watch.known
    ? watch
    : backendRead(record, at);
  // The backend notices a frozen API server sooner than a watch does.
  const noticedAt = Date.parse(record.failingSince ?? '');
  const failure =
    ownFailure ?? (known && known.at < noticedAt ? UNREACHABLE : undefined);
  // Only the backend knows what Argo CD says, so a watch cannot vouch for that.
  const needsBackend = !watch.known || Boolean(evidence.argoCd);
  const knownAt = known && Math.min(known.at, needsBackend ? at : Infinity);
  const current =
    knownAt !== undefined &&
    !failure &&
    !(needsBackend && backendError) &&
    now - knownAt < STALE_AFTER_MS;

  const input = { ...evidence, live: known?.resource };
  // An outage freezes the clock that deadlines go by, but never earlier than a status that was already shown.
  const stoppedAt =
    knownAt && !(noticedAt > knownAt)
      ? knownAt + STALE_AFTER_MS
      : noticedAt || now;
  // Once it is merged, only the cluster can say how far it has come.
  const summary =
    known || !evidence.merged
      ? summarize(input, statusRules, current ? now : Math.min(now, stoppedAt))
      : undefined;
  const gitIsStale = record.unreachable.includes('git');
  return {
    summary,
    steps: summary && timeline(input, statusRules, summary, origin),
    absent: !summary && current && !gitIsStale && !backendError,
    staleSince: current || !summary ? undefined : knownAt,
    failure: watch.failure ?? failure,
    fromBackend: current && Boolean(watch.failure),
    backendError,
    gitIsStale,
  };
}
