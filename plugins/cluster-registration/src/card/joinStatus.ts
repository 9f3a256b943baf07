import {
  type ReadFailure,
  type ResourceResponse,
  type Summary,
  type TimelineStep,
  isSettled,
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
  /** Whether nothing is under way, and a watch would tell if that changed. */
  settled: boolean;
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
  const current =
    known !== undefined &&
    !failure &&
    (Boolean(watch.known) || !backendError) &&
    now - known.at < STALE_AFTER_MS;

  const input = { ...evidence, live: known?.resource };
  // An outage freezes the clock that deadlines go by, but never earlier than a status that was already shown.
  const stoppedAt =
    known && !(noticedAt > known.at)
      ? known.at + STALE_AFTER_MS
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
    staleSince: current || !summary ? undefined : known?.at,
    failure: watch.failure ?? failure,
    fromBackend: current && Boolean(watch.failure),
    backendError,
    gitIsStale,
    settled:
      current &&
      Boolean(watch.known) &&
      !backendError &&
      !evidence.proposed &&
      isSettled(summary) &&
      isSettled(record.summary),
  };
}
