import upperFirst from 'lodash/upperFirst';
import type { Finding } from '../findings/Finding';
import type { Claim, Clash } from '../profile/hooks/Claim';

export function overlap(a: Claim, b: Claim): boolean {
  const sameThing =
    a.range && b.range
      ? a.range[0] <= b.range[1] && b.range[0] <= a.range[1]
      : a.what === b.what;
  return sameThing && (!a.part || !b.part || a.part === b.part);
}

/** Whether who holds one claim asks for nothing new with the other. */
export function covers(held: Claim, asked: Claim): boolean {
  const [first, last] = asked.range ?? [0, 0];
  return (
    overlap(held, asked) &&
    (!held.part || Boolean(asked.part)) &&
    (!held.onlyIf || Boolean(asked.onlyIf)) &&
    (!held.range || (held.range[0] <= first && last <= held.range[1])) &&
    (held.amount ?? 0) >= (asked.amount ?? 0)
  );
}

/** @param by - as in "the cluster a uses" */
export function describeClash(claim: Claim, other: Claim, by: string): Clash {
  const onlyIf = claim.onlyIf ?? other.onlyIf;
  const text = `${upperFirst(by)} ${claim.what} too.`;
  return onlyIf
    ? { certain: false, text: `${text} That does harm if ${onlyIf}.` }
    : { certain: true, text };
}

/**
 * Refuses a claim that another has. One that is not new only gets a warning,
 * so that it stops neither an unrelated change nor the one that mends it.
 */
export function clashFinding(
  claim: Claim,
  { certain, text }: Clash,
  isNew: boolean,
): Finding {
  return {
    severity: isNew && certain ? 'error' : 'warning',
    code: 'already-claimed',
    path: claim.path,
    message: text,
    hint: isNew ? claim.hint : 'This was so before.',
  };
}
