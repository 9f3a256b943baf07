import type { Phase, Summary } from './types';

export type ShownPhase = Phase | 'Exists';

/** For lists, counts and filters: what merely exists is neither ready nor on its way. */
export function shownPhase({ phase, unverified }: Summary): ShownPhase {
  return unverified ? 'Exists' : phase;
}

/** Whether it is ready, or has come as far as the portal can see. */
export function isSettled(
  summary: Pick<Summary, 'phase' | 'unverified'> | undefined,
): boolean {
  return summary?.phase === 'Ready' || Boolean(summary?.unverified);
}
