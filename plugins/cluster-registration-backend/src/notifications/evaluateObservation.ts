/** What one replica saw of a resource. */
export type Observation = {
  /** `underway` is every phase of which nobody is notified. */
  state: 'ready' | 'exists' | 'blocked' | 'underway' | 'gone';
  diagnosis?: string;
  uid?: string;
  resourceVersion?: string;
  /** In milliseconds since 1970. */
  at: number;
};

/** The last observation that counted, and the diagnoses that were sent since the resource was last ready. */
export type NotifiedState = Omit<Observation, 'diagnosis'> & {
  diagnoses: string[];
};

// A restored etcd counts from a lower version again, so versions are compared no longer than a replica can lag.
const MAX_LAG_MS = 10 * 60_000;
// After a start it takes a while to gather the evidence for what was blocked all along.
const BASELINE_GRACE_MS = 3 * 60_000;

function isOutdated(seen: Observation, told: NotifiedState): boolean {
  const age = seen.at - told.at;
  const behind = Number(seen.resourceVersion) - Number(told.resourceVersion);
  return (
    age < 0 ||
    (age < MAX_LAG_MS &&
      (behind < 0 ||
        (told.state === 'gone' &&
          seen.uid !== undefined &&
          seen.uid === told.uid)))
  );
}

/**
 * Says what to remember of an observation, and whether to tell the owner. Nothing if it changes nothing.
 *
 * @param isBaseline - whether this is the first look at a fleet, of which nobody is notified
 */
export function evaluateObservation(
  seen: Observation,
  told: NotifiedState | undefined,
  isBaseline: boolean,
): { told: NotifiedState; notify: boolean } | undefined {
  const { diagnosis, ...facts } = seen;
  const diagnoses = diagnosis ? [diagnosis] : [];
  if (!told) {
    const counts =
      seen.state !== 'gone' && (isBaseline || seen.state !== 'underway');
    return counts
      ? { told: { ...facts, diagnoses }, notify: !isBaseline }
      : undefined;
  }
  if (seen.state === 'underway' || isOutdated(seen, told)) {
    return undefined;
  }
  const isAnother = Boolean(seen.uid && told.uid && seen.uid !== told.uid);
  if (seen.state === 'gone') {
    return told.state === 'gone' || isAnother
      ? undefined
      : { told: { ...told, state: 'gone', at: seen.at }, notify: false };
  }

  const earlier =
    !isAnother && seen.state === told.state ? told.diagnoses : undefined;
  if (earlier && diagnoses.every(id => earlier.includes(id))) {
    return undefined;
  }
  const wasBlockedAllAlong =
    told.state === 'underway' &&
    seen.state === 'blocked' &&
    seen.at - told.at < BASELINE_GRACE_MS;
  return {
    told: { ...facts, diagnoses: [...(earlier ?? []), ...diagnoses] },
    notify: !wasBlockedAllAlong,
  };
}
