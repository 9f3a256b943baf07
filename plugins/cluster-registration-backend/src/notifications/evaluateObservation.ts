import { partition, union } from 'lodash';

/** Something that blocks a resource. Resources that one thing blocks have the same `cause`. */
export type Fault = { id: string; cause: string };

/** What one replica saw of a resource. */
export type Observation = {
  /** `underway` is every phase of which nobody is notified. */
  state: 'ready' | 'exists' | 'blocked' | 'underway' | 'gone';
  faults: Fault[];
  /** The ids of faults that it is known not to have, although it is blocked. */
  over?: string[];
  /** Set if the state is what Argo CD says of a registered cluster. */
  byArgoCd?: true;
  uid?: string;
  resourceVersion?: string;
  /** In milliseconds since 1970. */
  at: number;
};

/** The last observation that counted. */
export type NotifiedState = Omit<Observation, 'faults' | 'over'> & {
  /** The ids of the faults that were sent since the resource was last ready, and are not known to be over. */
  diagnoses: string[];
  /** That of the last of them. */
  cause?: string;
  /** The ids of Argo CD's faults that went away lately. */
  mended?: string[];
};

export type Evaluation = {
  told: NotifiedState;
  /** Set if the owner is to hear of it: together with all that have this cause, and not before the delay. */
  news?: { cause?: string; delayMs?: number };
  /** Set if the last message still holds. */
  keepsMessage?: boolean;
};

// A restored etcd counts from a lower version again, so versions are compared no longer than a replica can lag.
const MAX_LAG_MS = 10 * 60_000;
// After a start it takes a while to gather the evidence for what was blocked all along.
const BASELINE_GRACE_MS = 3 * 60_000;
// A fault that is back within the first of these is told only if it lasts for the second.
const FLAP_WINDOW_MS = 60 * 60_000;
const FLAP_DELAY_MS = 10 * 60_000;

/** What was broken before Argo CD was read has many causes, which all come to light at once. */
const FIRST_CHECK = 'first-check';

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

function evaluateFirst({ faults, over: _, ...facts }: Observation): Evaluation {
  const cause = faults[0]?.cause;
  const diagnoses = faults.map(({ id }) => id);
  return { told: { ...facts, diagnoses, cause }, news: { cause } };
}

function evaluateBlocked(
  { faults, over = [], ...facts }: Observation,
  told: NotifiedState,
): Evaluation | undefined {
  const isStill = told.state === 'blocked';
  const [ended, earlier] = partition(isStill ? told.diagnoses : [], id =>
    over.includes(id),
  );
  const added = faults.filter(({ id }) => !earlier.includes(id));
  if (isStill && !added.length && !ended.length) {
    return undefined;
  }
  const age = facts.at - told.at;
  const lately = age < FLAP_WINDOW_MS ? told.mended : undefined;
  const mended = ended.length ? union(lately, ended) : lately;
  if (isStill && !added.length) {
    return {
      told: { ...told, ...facts, diagnoses: earlier, mended },
      keepsMessage: !ended.includes(told.cause ?? ''),
    };
  }
  const novel = added.find(({ id }) => !mended?.includes(id));
  const isFirstCheck =
    told.state === 'ready' && !told.byArgoCd && facts.byArgoCd;
  const cause = isFirstCheck ? FIRST_CHECK : (novel ?? added[0])?.cause;
  const diagnoses = [...earlier, ...added.map(({ id }) => id)];
  const wasBlockedAllAlong =
    told.state === 'underway' && age < BASELINE_GRACE_MS;
  return {
    told: { ...facts, diagnoses, cause, mended },
    news: wasBlockedAllAlong
      ? undefined
      : { cause, delayMs: novel ? 0 : FLAP_DELAY_MS },
  };
}

function evaluateSettled(
  { faults: _faults, over: _over, ...facts }: Observation,
  told: NotifiedState,
): Evaluation | undefined {
  const next = { ...facts, diagnoses: [] };
  if (told.state === facts.state) {
    return told.byArgoCd === facts.byArgoCd ? undefined : { told: next };
  }
  if (told.state !== 'blocked') {
    return { told: next, news: {} };
  }
  // Its components only look mended, as nobody checks them any more.
  if (told.byArgoCd && !facts.byArgoCd) {
    return { told: next };
  }
  const mended = told.byArgoCd && union(told.mended, told.diagnoses);
  return {
    told: { ...next, mended },
    news: { cause: `mended/${told.cause ?? told.diagnoses[0]}` },
  };
}

/**
 * Says what to remember of an observation, and whether to tell the owner. Nothing if it changes nothing.
 *
 * @param isBaseline - whether this is the first look at a fleet, of which nobody is notified
 */
export function evaluateObservation(
  seen: Observation,
  told: NotifiedState | undefined,
  isBaseline: boolean = false,
): Evaluation | undefined {
  if (!told) {
    if (seen.state === 'gone' || (seen.state === 'underway' && !isBaseline)) {
      return undefined;
    }
    const first = evaluateFirst(seen);
    return isBaseline ? { told: first.told } : first;
  }
  if (seen.state === 'underway' || isOutdated(seen, told)) {
    return undefined;
  }
  const isAnother = Boolean(seen.uid && told.uid && seen.uid !== told.uid);
  if (seen.state === 'gone') {
    return told.state === 'gone' || isAnother
      ? undefined
      : { told: { ...told, state: 'gone', at: seen.at } };
  }
  if (isAnother || told.state === 'gone') {
    return evaluateFirst(seen);
  }
  return seen.state === 'blocked'
    ? evaluateBlocked(seen, told)
    : evaluateSettled(seen, told);
}
