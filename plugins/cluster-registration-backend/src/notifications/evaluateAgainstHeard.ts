import {
  type Evaluation,
  type NotifiedState,
  type Observation,
  evaluateObservation,
} from './evaluateObservation';

/** While the message about `told` has not left, the owner still believes `before`. */
export type Remembered = {
  told: NotifiedState;
  before?: NotifiedState;
  unsent: boolean;
};

/** What is over before its message has left is not told, and neither is its end. */
export function evaluateAgainstHeard(
  seen: Observation,
  last: Remembered | undefined,
): (Evaluation & { before?: NotifiedState }) | undefined {
  const next = evaluateObservation(seen, last?.told);
  if (!next || !last?.unsent || seen.state === 'gone') {
    return next && { ...next, before: next.news && last?.told };
  }
  const { before } = last;
  const { at, resourceVersion } = seen;
  const instead = evaluateObservation(seen, before);
  if (!instead) {
    return before && { told: { ...before, at, resourceVersion } };
  }
  const news = instead.news && {
    ...instead.news,
    cause: instead.news.cause ?? next.news?.cause,
  };
  return { told: instead.told, news, before: news && before };
}
