/** What one replica saw of a resource. */
export type Sighting = {
  /** `underway` is every phase that is no news. */
  state: 'ready' | 'exists' | 'blocked' | 'underway' | 'gone';
  diagnosis?: string;
  uid?: string;
  resourceVersion?: string;
  /** In milliseconds since 1970. */
  at: number;
};

/** The last sighting that counted, and the diagnoses that were told since the resource was last ready. */
export type Told = Omit<Sighting, 'diagnosis'> & { diagnoses: string[] };

// A restored etcd counts from a lower version again, so versions are compared no longer than a replica can lag.
const MAX_LAG_MS = 10 * 60_000;
// After a start it takes a while to gather the evidence for what was blocked all along.
const FIRST_LOOK_MS = 3 * 60_000;

function isOutdated(seen: Sighting, told: Told): boolean {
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
 * Says what to remember of a sighting, and whether to tell the owner. Nothing if it changes nothing.
 *
 * @param takingIn - whether this is the first look at a fleet, whose state is no news
 */
export function judgeNews(
  seen: Sighting,
  told: Told | undefined,
  takingIn: boolean,
): { told: Told; isNews: boolean } | undefined {
  const { diagnosis, ...facts } = seen;
  const diagnoses = diagnosis ? [diagnosis] : [];
  if (!told) {
    const counts =
      seen.state !== 'gone' && (takingIn || seen.state !== 'underway');
    return counts
      ? { told: { ...facts, diagnoses }, isNews: !takingIn }
      : undefined;
  }
  if (seen.state === 'underway' || isOutdated(seen, told)) {
    return undefined;
  }
  const isAnother = Boolean(seen.uid && told.uid && seen.uid !== told.uid);
  if (seen.state === 'gone') {
    return told.state === 'gone' || isAnother
      ? undefined
      : { told: { ...told, state: 'gone', at: seen.at }, isNews: false };
  }

  const earlier =
    !isAnother && seen.state === told.state ? told.diagnoses : undefined;
  if (earlier && diagnoses.every(id => earlier.includes(id))) {
    return undefined;
  }
  const wasBlockedAllAlong =
    told.state === 'underway' &&
    seen.state === 'blocked' &&
    seen.at - told.at < FIRST_LOOK_MS;
  return {
    told: { ...facts, diagnoses: [...(earlier ?? []), ...diagnoses] },
    isNews: !wasBlockedAllAlong,
  };
}
